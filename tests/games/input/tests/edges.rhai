fn test_actions_are_string_constants() {
    assert_eq([ACTION_JUMP, ACTION_UI_ACCEPT], ["jump", "ui_accept"]);
}

fn test_input_arrives_with_the_next_tick_and_an_edge_lasts_one() {
    press("space");
    assert(!input.pressed("jump"));
    step(1);
    assert(input.pressed("jump") && input.just_pressed("jump"));
    step(5);
    assert(input.pressed("jump") && !input.just_pressed("jump"));
    assert_eq(scene.edges(), [1, 0]);
}

fn test_a_tap_between_ticks_gives_both_edges() {
    press("space");
    release("space");
    step(1);
    assert_eq(scene.edges(), [1, 1]);
    assert(!input.pressed("jump"));
}

fn test_a_lift_between_ticks_gives_both_edges() {
    press("space");
    step(1);
    release("space");
    press("space");
    step(1);
    assert_eq(scene.edges(), [2, 1]);
    assert(input.pressed("jump"));
}

fn test_several_taps_between_ticks_are_all_seen() {
    for tap in 0..3 {
        press("space");
        release("space");
    }
    step(10);
    assert_eq(scene.edges(), [3, 3]);
}

fn test_a_repeating_key_presses_once() {
    for repeat in 0..5 {
        press("space");
        step(1);
    }
    assert_eq(scene.edges(), [1, 0]);
}

fn test_two_keys_hold_one_action_together() {
    scene.action = ACTION_UI_RIGHT;
    for change in [|| press("d"), || press("right"), || release("d")] {
        change.call();
        step(6);
        assert_eq(input.strength("ui_right"), 1.0);
    }
    release("right");
    step(1);
    assert_eq(scene.edges(), [1, 1]);
}

fn test_losing_focus_releases_once() {
    press("space");
    step(12);
    focus(false);
    step(1);
    assert(input.just_released("jump") && !window.focused);
    focus(true);
    step(5);
    assert(window.focused && !input.pressed("jump"));
    assert_eq(scene.edges(), [1, 1]);
}

fn test_listing_a_built_in_action_replaces_its_bindings() {
    press("escape");
    step(1);
    assert(!input.pressed(ACTION_UI_CANCEL));
    press("q");
    step(1);
    assert(input.pressed(ACTION_UI_CANCEL));
}

fn test_a_binding_can_be_spelt_loosely() {
    for name in ["left_shift", "Left Shift", "LEFT-SHIFT"] {
        press(name);
        step(1);
        assert(input.just_pressed("sneak"));
        release(name);
        step(1);
    }
}

fn test_a_key_that_is_held_stays_held_across_a_scene_change() {
    press("space");
    step(1);
    restart_scene();
    step(3);
    assert(input.pressed("jump"));
    assert_eq(scene.edges(), [0, 0]);
}

fn test_the_mouse_presses_and_a_wheel_notch_is_a_tap() {
    scene.action = ACTION_ZOOM;
    press("mouse:left");
    press("mouse:wheel_up");
    step(3);
    assert(input.pressed("fire") && !input.pressed("zoom"));
    assert_eq(scene.edges(), [1, 1]);
}

fn test_the_pointer_moves_for_one_tick() {
    point_at(vec2(120, 45));
    step(1);
    assert_eq([input.pointer, input.world_pointer], [vec2(120, 45), vec2(120, 45)]);
    assert(input.pointer_moved);
    step(1);
    assert(!input.pointer_moved);
    assert_eq(input.pointer, vec2(120, 45));
}
