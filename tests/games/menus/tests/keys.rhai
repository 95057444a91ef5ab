import "tests/common" as menu;

fn test_the_focus_skips_what_is_disabled_or_hidden_and_wraps() {
    menu::tap("down");
    assert(menu::item("Sound/Volume").focused && !menu::item("Play").focused);
    menu::tap("pad:dpad_down");
    assert(menu::item("Quit").focused);
    menu::tap("s");
    assert(menu::item("Play").focused);
    scene.Hud.Menu.List.Sound.visible = false;
    menu::tap("down");
    assert(menu::item("Quit").focused);
}

fn test_presses_between_two_ticks_count_in_order() {
    for key in ["down", "down", "enter"] { press(key); release(key); }
    step(1);
    assert_eq(scene.heard, ["Quit"]);
}

fn test_accept_is_kept_from_the_game_for_the_whole_press() {
    press("space");
    step(1);
    assert_eq(scene.heard, ["Play"]);
    scene.Hud.Menu.visible = false;
    step(60);
    release("space");
    step(2);
    assert_eq(scene.jumps, 0);
    menu::tap("space");
    assert_eq(scene.jumps, 1);
    assert_eq(scene.heard, ["Play"]);
}

fn test_a_held_direction_repeats_on_a_slider_and_never_moves_the_paddle() {
    menu::item("Sound/Volume").grab_focus();
    time.scale = 0.1;
    press("left");
    step(20);
    assert_eq(scene.heard, [0.4]);
    step(60);
    assert_eq(scene.heard, [0.4, 0.3, 0.2, 0.1, 0.0]);
    release("left");
    menu::tap("right");
    step(60);
    assert_eq(menu::item("Sound/Volume").value, 0.1);
    assert_eq(scene.paddle, 0.0);
}

fn test_one_push_of_a_stick_is_one_step_and_none_of_it_leaks() {
    menu::item("Sound/Volume").grab_focus();
    for push in [0.3, 0.51, 0.49, 0.8, 1.0, 0.45, 0.3, 0.0] {
        stick("left", vec2(push, 0));
        step(1);
    }
    assert_eq(scene.heard, [0.6]);
    assert_eq(scene.paddle, 0.0);
}

fn test_what_no_control_uses_reaches_the_game() {
    press("right");
    step(3);
    assert_eq(scene.paddle, 3.0);
    // The press began as the game's, and stays so.
    menu::item("Sound/Volume").grab_focus();
    step(40);
    assert_eq(scene.paddle, 43.0);
    assert_eq(scene.heard, []);
}

fn test_leaving_the_window_or_unplugging_ends_a_repeat() {
    menu::item("Sound/Volume").grab_focus();
    press("pad:dpad_right");
    step(1);
    unplug();
    step(60);
    press("right");
    step(1);
    focus(false);
    step(60);
    assert_eq(scene.heard, [0.6, 0.7]);
}

fn test_a_closed_menu_loses_the_focus_and_does_not_take_it_back() {
    step(1);
    scene.Hud.Menu.visible = false;
    assert(!menu::item("Play").focused);
    step(1);
    scene.Hud.Menu.visible = true;
    menu::tap("down");
    menu::tap("enter");
    assert(!menu::item("Play").focused);
    assert_eq(scene.heard, []);
}

fn test_a_menu_whose_focus_was_disabled_can_still_be_steered() {
    step(1);
    scene.Hud.Menu.List.Play.disabled = true;
    menu::tap("enter");
    assert_eq(scene.heard, []);
    menu::tap("down");
    assert(menu::item("Sound/Volume").focused);
}

fn test_a_pause_stops_only_the_menus_that_do_not_run_in_it() {
    time.paused = true;
    menu::tap("enter");
    menu::click(menu::item("Quit"));
    assert_eq(scene.heard, []);
    scene.Hud.Menu.runs_when_paused = true;
    menu::tap("enter");
    menu::click(menu::item("Quit"));
    assert_eq(scene.heard, ["Play", "Quit"]);
}

fn test_a_dialog_takes_the_focus_and_covers_the_menu() {
    let dialog = scene.Hud.add("Panel", #{ anchor: "fill" });
    let row = dialog.add("Row", #{ anchor: "center" });
    let yes = row.add("Button", #{ text: "Yes", focused: true });
    let no = row.add("Button", #{ text: "No" });
    menu::tap("up");
    assert(yes.focused);
    menu::tap("right");
    assert(no.focused);
    menu::click(menu::item("Play"));
    dialog.free();
    step(2);
    menu::tap("enter");
    assert_eq(scene.heard, []);
}

fn test_a_capture_comes_before_the_menu() {
    input.capture(|binding| scene.heard.push(binding));
    menu::tap("down");
    assert_eq(scene.heard, ["down"]);
    assert(menu::item("Play").focused);
}
