import "tests/hands" as hands;

fn samples() { Menu.Shade.Samples.List }
fn general() { Menu.Shade.Options.List.Tabs.General }
fn controls() { Menu.Shade.Options.List.Tabs.Controls }
fn scores() { Menu.Shade.Scores.List }
fn is_open() { Menu.Shade.visible }

fn open_controls() { hands::taps(["escape", "right", "enter", "right", "down"]); }

fn test_the_action_opens_and_closes_it_and_the_game_stands_still_between() {
    load_scene("assets/scenes/horizontal.toml");
    press("d");
    for binding in ["escape", "pad:start"] {
        step(5);
        let at = scene.Player.position;
        hands::tap(binding);
        step(30);
        assert(is_open() && time.paused && !Menu.Hint.visible);
        assert_eq(scene.Player.position, at);
        hands::tap(binding);
        step(1);
        assert(!is_open() && !time.paused && Menu.Hint.visible && scene.Player.position != at);
    }
}

fn test_the_mouse_opens_it_by_the_hint_and_closes_it() {
    assert_eq(Menu.Hint.text, "Escape: menu");
    hands::click(Menu.Hint);
    assert(is_open());
    hands::click(samples().Footer.Resume);
    assert(!is_open() && !time.paused);
}

fn test_the_press_that_closes_it_does_not_dash() {
    hands::taps(["pad:start", "pad:east"]);
    step(2);
    assert(!is_open());
    assert_eq(scene.Player.velocity, vec2(0, 0));
}

fn test_it_gives_back_the_pause_and_the_focus_that_it_found() {
    load_scene("assets/scenes/gem_collector.toml");
    hands::tap("enter");
    focus(false);
    step(1);
    focus(true);
    hands::taps(["escape", "escape"]);
    step(1);
    assert(!is_open() && time.paused && scene.Hud.Pause.List.Resume.focused);
    hands::tap("enter");
    assert(!time.paused);
}

fn test_every_sample_starts_from_the_list_and_has_the_menu() {
    for (name, index) in ["Room", "Horizontal", "Tag", "GemCollector", "Basics", "Platformer", "Cave"] {
        time.paused = index % 2 == 0;
        hands::tap("pad:start");
        assert(is_open());
        for line in 0..=index { hands::tap("pad:dpad_down"); }
        let before = scene;
        hands::tap("pad:south");
        step(5);
        assert_eq([scene.name, before.alive, is_open(), time.paused], [name, false, false, false]);
    }
    hands::tap("escape");
    hands::click(samples().Tag);
    hands::tap("enter");
    assert_eq(scene.playing.len(), 2);
}

fn test_a_restart_under_it_closes_it() {
    hands::tap("escape");
    restart_scene();
    step(2);
    assert(!is_open() && !time.paused);
}

fn test_a_key_that_is_rebound_works_after_a_relaunch() {
    open_controls();
    hands::tap("down");
    assert_eq(controls().View.Actions.Right.Keys.text, "Right Arrow, D");
    hands::taps(["enter", "x"]);
    assert_eq(controls().View.Actions.Right.Keys.text, "X");

    relaunch();
    load_scene("assets/scenes/horizontal.toml");
    for pair in [["x", true], ["d", false], ["right", false], ["pad:dpad_right", true]] {
        press(pair[0]);
        step(2);
        assert_eq(scene.Player.speed > 0, pair[1]);
        release(pair[0]);
    }
}

fn test_a_pad_alone_rebinds_and_cancels() {
    hands::taps(["pad:start", "pad:dpad_right", "pad:south", "pad:dpad_right", "pad:dpad_down"]);
    for line in 0..5 { hands::tap("pad:dpad_down"); }
    hands::taps(["pad:south", "pad:west"]);
    assert_eq([input.capturing, input.bindings(ACTION_DASH)], [false, ["left_shift", "pad:east"]]);
    hands::taps(["pad:dpad_right", "pad:south", "pad:west"]);
    assert_eq(controls().View.Actions.Dash.Pad.text, "Pad West");
    hands::tap("pad:east");
    assert(samples().Footer.Options.focused);

    relaunch();
    hands::tap("pad:west");
    assert_near(scene.Player.velocity.length(), 600, 0.001);
}

fn test_escape_cancels_then_goes_back_then_closes() {
    open_controls();
    hands::tap("enter");
    assert_eq(controls().View.Actions.Left.Keys.shown_text, "Press a key…");
    hands::tap("escape");
    assert_eq([Menu.Shade.Options.visible, controls().View.Actions.Left.Keys.text], [true, "Left Arrow, A"]);
    hands::tap("escape");
    assert(is_open() && !Menu.Shade.Options.visible);
    hands::tap("escape");
    step(1);
    assert(!is_open());
}

fn test_the_mouse_rebinds_and_resets() {
    hands::click(Menu.Hint);
    hands::click(samples().Footer.Options);
    point_at(Menu.Shade.Options.List.Tabs.global_position + vec2(150, 10));
    hands::tap("mouse:left");
    hands::click(controls().View.Actions.Jump.Keys);
    hands::tap("mouse:right");
    assert_eq(input.bindings(ACTION_JUMP), ["mouse:right", "pad:south"]);
    hands::click(controls().Footer.Reset);
    assert_eq(controls().View.Actions.Jump.Keys.text, "Space");
    relaunch();
    assert_eq(input.bindings(ACTION_JUMP), ["space", "pad:south"]);
}

fn test_the_hint_names_the_key_that_opens_it() {
    open_controls();
    controls().View.Actions.Menu.scroll_into_view();
    hands::click(controls().View.Actions.Menu.Keys);
    hands::taps(["m", "m"]);
    step(1);
    assert_eq([is_open(), Menu.Hint.text], [false, "M: menu"]);
}

fn test_a_help_line_follows_a_rebinding_made_over_it() {
    load_scene("assets/scenes/horizontal.toml");
    assert(scene.Hud.Help.text.starts_with("Hold ← or → to"));
    open_controls();
    hands::click(controls().View.Actions.Left.Keys);
    hands::tap("q");
    step(15);
    assert(scene.Hud.Help.text.starts_with("Hold Q or → to"));
}

fn test_every_help_line_names_the_keys_as_they_are_bound() {
    load_scene("assets/scenes/basics.toml");
    assert(scene.Hud.Help.text.starts_with("↑ ← ↓ → or W A S D move"));
    input.rebind(ACTION_UI_LEFT, ["q"]);
    input.player(2).rebind(ACTION_UI_UP, ["o"]);
    input.player(3).rebind(ACTION_UI_UP, ["pad:north"]);
    load_scene("assets/scenes/gem_collector.toml");
    assert(scene.Hud.About.List.Help.text.starts_with("Move with Q and →"));
    load_scene("assets/scenes/tag.toml");
    assert(scene.Hud.Help.text.starts_with("Red: ↑ Q ↓ →  ·  Blue: O J K L  ·  Green: a pad"));
}

fn test_another_players_key_is_rebound_for_tag() {
    open_controls();
    hands::click(controls().Footer.Player);
    assert_eq(controls().View.Actions.Left.Keys.text, "J");
    hands::click(controls().View.Actions.Left.Keys);
    hands::tap("n");

    relaunch();
    load_scene("assets/scenes/tag.toml");
    hands::tap("enter");
    press("n");
    step(1);
    assert_eq([scene.Skaters.Red.velocity, scene.Skaters.Blue.velocity], [vec2(0, 0), vec2(-1, 0)]);
}

fn test_a_hint_that_is_showing_follows_a_rebinding() {
    scene.Hud.say("Dash with {dash}");
    input.rebind(ACTION_DASH, ["z"]);
    step(16);
    assert_eq(scene.Hud.Hint.Text.text, "Dash with Z");
}

fn test_the_options_apply_at_once_and_after_a_relaunch() {
    hands::taps(["escape", "right", "enter", "down", "down", "left", "left", "down", "down", "enter", "down", "enter"]);
    hands::taps(["down", "enter", "down", "enter"]);
    for launch in 0..2 {
        assert_eq([audio.volume("music"), window.fullscreen, window.vsync, locale.current], [0.9, true, false, "fr"]);
        assert_eq([general().Music.value, general().Language.selected], [0.9, 1]);
        assert_eq(samples().Footer.Quit.shown_text, "Quitter");
        relaunch();
    }
}

fn test_a_score_is_signed_and_takes_its_place() {
    for entry in [[30, "Ann"], [50, " menu.quit "], [30, "Zoé"]] {
        save.set("gem_collector.unnamed", entry[0]);
        relaunch();
        hands::taps(["escape", "right", "right", "enter", "enter"]);
        assert_eq(scores().News.shown_text, `You scored ${entry[0]} points!`);
        type_text(entry[1] + "\n");
        step(1);
        assert(!scores().Entry.visible && scores().Back.focused);
    }
    let cells = scores().View.Table.children.map(|cell| cell.shown_text);
    assert_eq(cells.join(" "), "1. menu.quit 50 2. Ann 30 3. Zoé 30");
}
