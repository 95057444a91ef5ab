// `hotfoot test` runs each `fn test_*()` in a fresh game.
fn test_the_right_arrow_moves_the_greeting() {
    press("right");
    step(60);
    assert_near(scene.Greeting.position, vec2(scene.speed, 0), 0.001);
}
