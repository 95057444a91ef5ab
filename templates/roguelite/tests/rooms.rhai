import "tests/common" as common;
import "scripts/floor_plan" as floor_plan;

fn test_every_floor_has_one_shop_and_one_boss() {
    for attempt in 0..30 {
        let kinds = floor_plan::generate(6).values();
        assert_eq(kinds.filter(|kind| kind == "shop").len(), 1);
        assert_eq(kinds.filter(|kind| kind == "boss").len(), 1);
    }
}

fn test_every_room_can_be_walked_to() {
    load_scene("assets/scenes/dungeon.toml");
    for room in scene.Rooms.children { assert(!scene.Map.find_path(vec2(0, 0), room.position).is_empty()); }
}

fn test_shooting_every_enemy_opens_the_doors() {
    common::make_tough();
    let room = common::enter("scripts/rooms/fight.rhai");
    assert(common::is_locked(room));
    let player = scene.Actors.Player;
    while common::is_locked(room) {
        assert(time.seconds < 60, "the room was never cleared");
        let target = group("enemies").min_by(|enemy| enemy.position.distance_to(player.position));
        if target != () { stick("right", player.position.direction_to(target.position)); }
        step(1);
    }
    assert(group("enemies").is_empty());
    step(180);
    assert(Run.coins >= 4, "the coins fly to the winner");
}

fn test_an_enemy_walks_round_a_wall() {
    load_scene("assets/scenes/dungeon.toml");
    scene.Map.set_terrain([-2, -1, 0, 1, 2].map(|y| vec2(3, y)), "Wall", "Walls");
    scene.Actors.instantiate("assets/scenes/enemies/moth.toml", #{ position: vec2(96, 0) });
    step(300);
    assert(Run.hearts < Run.max_hearts);
}
