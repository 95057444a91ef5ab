import "tests/common" as common;

fn test_the_boss_has_three_phases_and_leaves_stairs() {
    common::make_tough();
    let room = common::enter("scripts/rooms/lair.rhai");
    let boss = group("enemies")[0];
    await || !scene.Shots.children.is_empty();
    for phase in [2, 3] {
        boss.hurt(boss.full_health * 0.35, vec2(0, 0));
        step(240);
        assert_eq(boss.phase, phase);
    }
    assert(common::is_locked(room));

    for enemy in group("enemies") { enemy.hurt(1000, vec2(0, 0)); }
    step(60);
    assert(!common::is_locked(room));
    scene.Actors.Player.teleport(room.Stairs.global_position);
    step(180);
    assert_eq(Run.depth, 2);
}
