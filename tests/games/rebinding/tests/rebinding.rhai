const DECLARED = ["left_shift", "right_shift", "pad:east"];

// Whether a tap of the control, on that pad, reaches the action.
fn works(controls, binding, pad) {
    press(binding, pad);
    release(binding, pad);
    step(1);
    controls.just_pressed(ACTION_DASH)
}

fn test_a_rebinding_replaces_the_old_controls_and_outlasts_a_relaunch() {
    assert_eq(input.bindings(ACTION_DASH), DECLARED);
    input.rebind(ACTION_DASH, ["X", "pad:y", "x"]);
    save.clear();
    for launch in 0..2 {
        assert_eq(input.bindings(ACTION_DASH), ["x", "pad:north"]);
        assert(works(input, "x", 1) && works(input, "pad:north", 2));
        assert(!works(input, "left_shift", 1) && !works(input, "pad:east", 1));
        relaunch();
    }
    input.reset_bindings();
    assert(works(input, "left_shift", 1) && !works(input, "x", 1));
    relaunch();
    assert_eq(input.bindings(ACTION_DASH), DECLARED);
}

fn test_an_action_can_be_unbound_and_reset_alone() {
    input.rebind(ACTION_DASH, []);
    input.rebind(ACTION_JUMP, ["j"]);
    relaunch();
    assert_eq(input.bindings(ACTION_DASH), []);
    input.reset_bindings(ACTION_DASH);
    assert_eq([input.bindings(ACTION_DASH), input.bindings(ACTION_JUMP)], [DECLARED, ["j"]]);
}

fn test_rebinding_releases_that_action_once() {
    for bindings in [["x"], ["x", "left_shift"]] {
        input.reset_bindings();
        press("left_shift");
        press("space");
        step(1);
        input.rebind(ACTION_DASH, bindings);
        step(1);
        assert(input.just_released(ACTION_DASH) && !input.pressed(ACTION_DASH) && input.pressed(ACTION_JUMP));
        release("left_shift");
        step(1);
        assert(!input.just_released(ACTION_DASH));
    }
}

fn test_one_player_is_rebound_without_the_others() {
    let one = input.player(1);
    let two = input.player(2);
    assert_eq(one.bindings(ACTION_DASH), ["left_shift", "pad:east"]);
    assert_eq(two.bindings(ACTION_DASH), ["right_shift", "pad:east"]);

    one.rebind(ACTION_DASH, ["q", "pad:north"]);
    relaunch();
    assert_eq(one.bindings(ACTION_DASH), ["q", "pad:north"]);
    assert(works(one, "q", 1) && works(one, "pad:north", 1));
    assert(!works(input, "left_shift", 1) && !works(input, "pad:east", 1) && !works(input, "pad:north", 2));
    assert(works(two, "right_shift", 1) && works(two, "pad:east", 2));

    two.rebind(ACTION_DASH, ["m"]);
    assert(works(two, "m", 1) && !works(one, "m", 1) && !works(two, "right_shift", 1) && !works(two, "pad:east", 2));
    two.reset_bindings();
    assert_eq([one.bindings(ACTION_DASH), two.bindings(ACTION_DASH)], [["q", "pad:north"], ["right_shift", "pad:east"]]);
}

fn test_a_wrong_binding_changes_nothing() {
    let message = "";
    try { input.rebind(ACTION_DASH, ["x", "spa" + "ec"]); } catch (error) { message = `${error}`; }
    assert(message.contains("did you mean `space`"), message);
    assert_eq(input.bindings(ACTION_DASH), DECLARED);
}

fn test_labels() {
    let labels = ["left_shift", "a", "up", "f5", "mouse:left", "mouse:wheel_up", "pad:a", "pad:dpad_up", "pad:rt"]
        .map(|binding| input.label(binding));
    assert_eq(labels, [
        "Left Shift", "A", "Up Arrow", "F5", "Left Mouse Button", "Wheel Up", "Pad South", "D-Pad Up", "Right Trigger",
    ]);
}

fn test_capture_swallows_one_press_even_while_paused() {
    time.paused = true;
    for binding in ["left_shift", "pad:east", "mouse:right", "mouse:wheel_up", "pad:right_trigger"] {
        scene.listen(input);
        assert(input.capturing && !works(input, binding, 1));
        assert(!input.capturing && !input.just_released(ACTION_DASH));
        assert_eq(scene.caught.pop(), binding);
        assert(works(input, "left_shift", 1));
    }
    assert_eq(scene.caught, []);
}

fn test_escape_cancels_and_is_swallowed() {
    scene.listen(input);
    press("escape");
    step(1);
    assert_eq(scene.caught, [()]);
    assert(!input.pressed(ACTION_UI_CANCEL));
}

fn test_what_was_held_before_is_not_captured_and_can_be_let_go() {
    press("enter");
    stick("left", vec2(0, 0.9));
    step(1);
    scene.listen(input);
    release("enter");
    stick("left", vec2(0.1, 1));
    step(1);
    assert(input.just_released(ACTION_UI_ACCEPT) && input.capturing);
}

fn test_a_captured_stick_does_nothing_until_it_has_come_back() {
    scene.listen(input);
    for x in [0.3, 0.6, 1.0, 0.7] {
        stick("left", vec2(x, 0));
        step(1);
        assert(!input.pressed(ACTION_UI_RIGHT));
    }
    assert_eq(input.strength(ACTION_UI_RIGHT), 0.0);
    assert_eq(scene.caught, ["pad:left_stick_right"]);
    stick("left", vec2(0, 0));
    stick("left", vec2(1, 0));
    step(1);
    assert(input.just_pressed(ACTION_UI_RIGHT));
}

fn test_a_player_captures_only_their_own_pad() {
    scene.listen(input.player(2));
    assert(works(input, "pad:east", 1) && !works(input, "pad:east", 2));
    assert_eq(scene.caught, ["pad:east"]);
}

fn test_a_capture_ends_when_cancelled_or_with_its_node() {
    scene.listen(input);
    input.cancel_capture();
    assert(works(input, "left_shift", 1));
    scene.listen(input);
    restart_scene();
    step(1);
    assert(!input.capturing && works(input, "left_shift", 1));
}

fn test_every_listed_action_has_bindings_to_show() {
    assert(ACTION_UI_ACCEPT in input.actions());
    assert(input.actions().len() > 6);
    for action in input.actions() { assert_eq(type_of(input.bindings(action)), "array"); }
}
