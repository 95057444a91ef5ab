const CLOSE = 0.000001;

fn tap(binding) {
    press(binding);
    release(binding);
    step(1);
}

fn is_dashing() { abs(scene.Player.velocity.length() - 600) < CLOSE }

fn test_the_first_dash_goes_right_by_key_or_pad() {
    for binding in ["left_shift", "pad:east"] {
        relaunch();
        tap(binding);
        assert_near(scene.Player.velocity, vec2(600, 0), CLOSE);
    }
}

fn test_a_dash_lasts_its_time_and_then_eases_off() {
    let start = scene.Player.position;
    tap("left_shift");
    step(8);
    assert(is_dashing());
    assert_near(scene.Player.position, start + vec2(600 * 0.15, 0), CLOSE);
    step(1);
    assert_near(scene.Player.velocity.x, 600 * exp(-12.0 / 60), CLOSE);
}

fn test_a_dash_follows_the_last_wish_after_standing_still() {
    press("a");
    press("s");
    step(1);
    release("a");
    release("s");
    step(60);
    tap("left_shift");
    assert_near(scene.Player.velocity, vec2(-1, 1).normalized() * 600, CLOSE);
}

fn test_a_half_pushed_stick_dashes_at_full_speed() {
    stick("left", vec2(0, -0.5));
    tap("pad:east");
    assert_near(scene.Player.velocity, vec2(0, -600), CLOSE);
}

fn test_a_dash_cannot_be_steered() {
    tap("left_shift");
    press("w");
    step(8);
    assert_near(scene.Player.velocity, vec2(600, 0), CLOSE);
}

fn test_the_next_dash_waits_for_time_and_cooldown_from_the_press() {
    tap("left_shift");
    step(43);
    tap("left_shift");
    assert(!is_dashing(), "44 ticks after the press is one too soon");
    tap("left_shift");
    assert(is_dashing(), "0.75 s is 45 ticks");
}

fn test_holding_the_key_dashes_once() {
    press("left_shift");
    step(9);
    for tick in 0..120 {
        step(1);
        assert(!is_dashing());
    }
}

fn test_a_dash_can_be_tuned() {
    let player = scene.Player;
    player.dash_speed = 120;
    player.dash_time = 0.5;
    player.dash_cooldown = 0;
    tap("pad:east");
    step(29);
    assert_near(player.position.x, 480 + 60, CLOSE);
    tap("pad:east");
    assert_near(player.velocity.x, 120, CLOSE);
}

fn test_a_dash_slides_along_a_wall() {
    let top = 126 + scene.Player.Feet.radius;
    scene.Player.teleport(vec2(480, top));
    stick("left", vec2(0.6, -0.8));
    tap("pad:east");
    step(8);
    assert_near(scene.Player.position, vec2(480 + 0.6 * 90, top), 0.1);
}
