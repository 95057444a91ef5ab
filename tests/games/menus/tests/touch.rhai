// Fingers: the pointer, touch controls and `input.touches`.

const STICK = vec2(64, 476);
const JUMP = vec2(924, 504);
const NOWHERE = vec2(480, 5);

fn controls() {
    for child in scene.children { child.visible = false; }
    let screen = scene.add("Screen");
    screen.add("TouchStick", #{ name: "Stick", anchor: "bottom_left" });
    screen.add("TouchButton", #{ name: "Jump", anchor: "bottom_right", action: "jump" });
    screen
}

fn wish() {
    input.vector(ACTION_UI_LEFT, ACTION_UI_RIGHT, ACTION_UI_UP, ACTION_UI_DOWN)
}

fn test_the_first_free_finger_is_the_mouse() {
    controls();
    touch(1, STICK);
    touch(2, NOWHERE);
    touch(3, vec2(9, 9));
    step(1);
    assert(input.just_pressed(ACTION_SHOOT));
    assert_eq(input.pointer, NOWHERE);
    assert_eq(input.touches.map(|it| it.finger), [1, 2, 3]);
    lift(2);
    step(1);
    assert(input.just_released(ACTION_SHOOT));
    assert_eq(input.touches.map(|it| [it.position, it.just_pressed]), [[STICK, false], [vec2(9, 9), false]]);
}

fn test_a_finger_drags_a_slider_and_then_hovers_no_more() {
    let slider = controls().add("Slider");
    touch(1, vec2(20, 12));
    touch(1, vec2(400, 12));
    lift(1);
    step(1);
    assert_eq([slider.value, slider.hovered, input.just_pressed(ACTION_SHOOT)], [1.0, false, false]);
}

fn test_a_tap_between_two_ticks_is_seen_by_one() {
    controls();
    touch(4, JUMP);
    lift(4);
    step(1);
    assert(input.just_pressed(ACTION_JUMP) && input.touches[0].just_pressed);
    step(1);
    assert_eq([input.pressed(ACTION_JUMP), input.touches], [false, []]);
}

fn test_a_stick_is_analogue_and_keeps_its_finger() {
    let stick = controls().Stick;
    touch(1, STICK + vec2(19.2, 0));
    step(1);
    assert_near(wish(), vec2(0.5, 0), 1e-9);
    touch(1, STICK - vec2(0, 400));
    step(1);
    assert_eq([wish(), stick.value], [vec2(0, -1), vec2(0, -1)]);
    assert(input.player(1).just_pressed(ACTION_UI_UP) && !input.player(2).pressed(ACTION_UI_UP));
    lift(1);
    step(1);
    assert_eq(wish(), vec2(0, 0));
}

fn test_a_thumb_rolls_from_one_button_to_the_next() {
    let other = controls().add("TouchButton", #{ action: "ui_cancel" });
    touch(1, JUMP);
    step(1);
    touch(1, vec2(30, 30));
    step(1);
    assert(input.just_released(ACTION_JUMP) && input.just_pressed(ACTION_UI_CANCEL) && other.held);
}

fn test_a_button_lets_go_when_it_is_hidden_freed_or_paused_or_the_focus_goes() {
    for way in 0..4 {
        let screen = controls();
        touch(1, JUMP);
        step(1);
        assert(input.pressed(ACTION_JUMP));
        switch way {
            0 => screen.visible = false,
            1 => screen.free(),
            2 => time.paused = true,
            _ => focus(false),
        }
        step(3);
        assert(!input.pressed(ACTION_JUMP), way);
        lift(1);
        time.paused = false;
    }
}

fn test_the_mouse_passes_through_and_a_panel_covers() {
    let screen = controls();
    point_at(JUMP);
    press("mouse:left");
    step(1);
    assert(input.pressed(ACTION_SHOOT) && !input.pressed(ACTION_JUMP));
    screen.add("Panel", #{ anchor: "fill" });
    touch(1, JUMP);
    step(1);
    assert(!input.pressed(ACTION_JUMP));
}

fn test_a_rewind_brings_a_finger_back() {
    controls();
    touch(1, JUMP);
    step(2);
    lift(1);
    step(2);
    rewind(3);
    step(1);
    assert(input.pressed(ACTION_JUMP));
}

fn test_the_platform_can_be_set() {
    assert(window.platform in ["linux", "windows", "macos"]);
    set_platform("web");
    relaunch();
    assert_eq(window.platform, "web");
}
