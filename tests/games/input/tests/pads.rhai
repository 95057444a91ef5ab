fn wish(of) { of.vector(ACTION_UI_LEFT, ACTION_UI_RIGHT, ACTION_UI_UP, ACTION_UI_DOWN) }

fn test_the_deadzone_is_round_and_keeps_the_direction() {
    for pair in [[vec2(0.15, 0.95), 0.962], [vec2(0.18, 0.18), 0.109], [vec2(0.1, 0.1), 0.0], [vec2(1, 1), 1.0]] {
        stick("left", pair[0]);
        step(1);
        assert_near(wish(input), pair[0].normalized() * pair[1], 0.001);
    }
}

fn test_half_a_push_is_half() {
    stick("left", vec2(-0.5, 0));
    step(1);
    assert_near(wish(input), vec2(-0.5, 0), 0.000001);
    assert_near(input.axis("ui_left", "ui_right"), -0.5, 0.000001);
}

fn test_an_action_has_its_own_deadzone() {
    trigger("left", 0.15);
    trigger("right", 0.15);
    step(1);
    assert_near(input.strength("throttle"), 0.15, 0.000001);
    assert_eq(input.strength("fire"), 0.0);
}

fn test_one_pull_of_a_trigger_is_one_press() {
    scene.action = ACTION_FIRE;
    for value in [0, 0.3, 0.51, 0.49, 0.52, 0.8, 1, 0.6, 0.48, 0.51, 0.2, 0] {
        trigger("right", value);
        step(1);
        assert_eq(input.just_released("fire"), value == 0.2);
    }
    assert_eq(scene.edges(), [1, 1]);
}

fn test_the_bumper_is_not_the_trigger() {
    press("pad:right_bumper");
    step(1);
    assert(!input.pressed("fire"));
    press("pad:right_trigger");
    step(1);
    assert(input.pressed("fire"));
}

fn test_unplugging_releases_the_pad_and_not_the_keys() {
    assert(!input.connected);
    stick("left", vec2(1, 0));
    press("pad:south");
    press("s");
    step(30);
    assert(input.connected);
    unplug();
    step(1);
    assert_eq(wish(input), vec2(0, 1));
    step(5);
    assert_eq(scene.edges(), [1, 1]);
    assert(!input.connected);
}

fn test_each_player_has_their_pad() {
    stick("left", vec2(1, 0), 1);
    stick("left", vec2(0, -1), 2);
    press("pad:south", 2);
    step(1);
    assert_eq([1, 2, 3].map(|n| wish(input.player(n))), [vec2(1, 0), vec2(0, -1), vec2(0, 0)]);
    assert_eq([1, 2, 3].map(|n| input.player(n).just_pressed("jump")), [false, true, false]);
    assert_eq([1, 2, 3].map(|n| input.player(n).connected), [true, true, false]);
    assert(input.just_pressed("jump"));
}

fn test_a_replugged_pad_is_the_same_players() {
    press("pad:south", 1);
    press("pad:south", 2);
    step(1);
    unplug(1);
    step(1);
    assert(input.player(1).just_released("jump") && input.player(2).pressed("jump"));
    press("pad:south", 1);
    step(1);
    assert(input.player(1).just_pressed("jump") && !input.player(2).just_pressed("jump"));
}

fn test_player_one_has_the_keys_that_others_do_not_list() {
    press("right_shift");
    press("j");
    press("d");
    step(1);
    assert_eq([wish(input.player(1)), wish(input.player(2))], [vec2(1, 0), vec2(-1, 0)]);
    assert(input.player(2).pressed("jump") && !input.player(1).pressed("jump"));
}

fn test_a_players_input_can_be_kept_in_a_variable() {
    let input = input.player(2);
    press("right_shift");
    step(1);
    assert(input.just_pressed("jump"));
    input.rumble(1, 1, 0.1);
}
