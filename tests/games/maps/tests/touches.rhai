// A floor along row 10, and a wall that stands on it in column 20.
fn corner() {
    load_scene("assets/scenes/blank.toml");
    scene.fill(0, 10, 21, 2, "Wall");
    scene.fill(20, 6, 1, 4, "Wall");
}

fn test_a_ball_that_rolls_over_tiles_signals_the_floor_and_then_the_wall() {
    corner();
    let ball = scene.body("DynamicBody", #{ position: vec2(20, 140), velocity: vec2(300, 0), friction: 0 }, #{ shape: "circle", radius: 6 });
    ball.on("collided", |contact| {
        assert_eq(contact.node, scene.Level);
        scene.add("Node", #{ name: "Touch", position: contact.normal.round(), groups: ["touches"] });
    });
    step(120);
    assert_eq(group("touches").map(|touch| touch.position), [vec2(0, -1), vec2(-1, 0)]);
}

fn test_a_cast_along_the_floor_reaches_the_wall_though_it_starts_sunk_in() {
    corner();
    for y in [154, 156] {
        let box = physics.cast_rectangle(vec2(20, y), vec2(500, y), vec2(12, 12));
        let circle = physics.cast_circle(vec2(20, y), vec2(500, y), 6);
        for hit in [box, circle] { assert_near(hit.position, vec2(314, y), 0.001); }
    }
}
