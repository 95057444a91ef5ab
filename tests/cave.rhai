// The generated cave.

const CAVE = "assets/scenes/cave.toml";

fn enter_cave(seed) {
    random_seed(seed);
    load_scene(CAVE);
}

fn test_each_cave_is_new_and_closed_and_its_gems_can_be_reached() {
    let seen = [];
    for seed in 0..6 {
        enter_cave(seed);
        let hero = scene.Player.position;
        let gems = group("gems").map(|gem| gem.position);
        assert(gems.len() == 8 && gems !in seen, `the gems of seed ${seed}`);
        seen.push(gems);
        for gem in gems { assert_eq(scene.Level.find_path(hero, gem, #{ radius: 14 })[-1], gem); }
        for turn in 0..32 {
            let far = hero + vec2(cos(turn), sin(turn)) * 3000;
            assert_eq(physics.ray(hero, far, "default").node, scene.Level);
        }
    }
}

fn test_every_slime_finds_the_hero() {
    enter_cave(1);
    scene.Player.Life.safe_left = 1000.0;
    for slime in group("slimes") {
        slime.mask = ["default"];
        slime.sight = 1000.0;
        slime.wake();
    }
    step(2400);
    assert_eq(group("slimes").len(), 6);
    for slime in group("slimes") { assert_near(slime.position, scene.Player.position, 30.0); }
}

fn test_the_hero_wins_by_walking_to_every_gem() {
    enter_cave(2);
    for slime in group("slimes") { slime.free(); }
    for gem in group("gems") {
        let flow = if gem.alive { scene.Level.flow_toward(gem.position, #{ radius: 14 }) };
        for tick in 0..1500 {
            if !gem.alive { break; }
            stick("left", flow.direction_at(scene.Player.position));
            step(1);
        }
    }
    assert_eq([scene.gems, scene.is_over], [8, true]);
    assert_eq(scene.Hud.Ending.Lines.Title.text, "The cave is picked clean!");
}
