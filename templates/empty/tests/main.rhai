// `hotfoot test` runs each `fn test_*()` in a fresh game.
fn test_the_right_arrow_moves_the_greeting() {
    press("right");
    step(60);
    assert_near(scene.Hud.Greeting.position, vec2(scene.speed, 0), 0.001);
}

fn test_the_greeting_starts_in_the_middle() {
    let greeting = scene.Hud.Greeting;
    assert_near(greeting.global_position + greeting.size / 2, window.size / 2, 1);
}
