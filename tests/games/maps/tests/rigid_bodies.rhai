fn ball(at, more) { scene.body("DynamicBody", #{ position: at, gravity_scale: 0 } + more, #{ shape: "circle", radius: 6 }) }

fn test_the_side_of_one_way_tiles_slows_nothing() {
    load_scene("assets/scenes/blank.toml");
    scene.fill(4, 4, 6, 1, "Ledge");
    let crate = scene.body("DynamicBody", #{ position: vec2(20, 70), gravity_scale: 0, velocity: vec2(300, 2) }, #{ size: vec2(12, 12) });
    step(60);
    assert_near(crate.position, vec2(320, 72), 0.001);
}

fn test_a_map_that_moves_fast_hits_a_ball() {
    load_scene("assets/scenes/blank.toml");
    scene.fill(0, 0, 1, 8, "Wall");
    let struck = ball(vec2(300, 70), #{});
    step(2);
    scene.Level.tween("position.x", 600, 0.05);
    step(5);
    assert_near(struck.velocity, vec2(12000, 0), 1);
}

fn test_a_fast_ball_stays_between_walls_of_tiles() {
    load_scene("assets/scenes/blank.toml");
    for column in [0, 30] { scene.fill(column, 0, 1, 8, "Wall"); }
    let shot = ball(vec2(200, 64), #{ bounce: 1, velocity: vec2(50000, 0) });
    for tick in 0..30 {
        step(1);
        assert_near(shot.position, vec2(248, 64), 226.01);
        assert_near(shot.velocity.x.abs(), 50000, 0.01);
    }
}

fn test_a_sleeping_body_falls_when_the_tile_under_it_is_cleared() {
    load_scene("assets/scenes/blank.toml");
    scene.fill(0, 10, 8, 1, "Wall");
    let resting = ball(vec2(40, 154), #{ gravity_scale: 1 });
    step(90);
    scene.fill(2, 10, 1, 1, 0);
    step(30);
    assert(resting.position.y > 250.0);
}
