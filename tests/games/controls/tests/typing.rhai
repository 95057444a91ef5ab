import "tests/hands" as hands;

fn typed(text) {
    scene.Hud.Form.Name.grab_focus();
    type_text(text);
    step(1);
    scene.Hud.Form.Name
}

fn holding(modifier, keys) {
    press(modifier);
    hands::taps(keys);
    release(modifier);
}

fn test_typing_is_signalled_and_reaches_no_action() {
    typed("Zoé");
    hands::taps(["a", "w", "space", "left", "enter"]);
    assert_eq([scene.heard, scene.actions], [["Zoé", "submitted Zoé"], []]);
    hands::taps(["escape"]);
    assert_eq(scene.actions, ["ui_cancel"]);
}

fn test_the_caret_moves_and_deletes_by_grapheme_and_by_word() {
    let name = typed("one two e\u0301\U0001F1EB\U0001F1F7");
    hands::taps(["backspace", "left"]);
    assert_eq(typed("x").text, "one two xe\u0301");
    holding("left_ctrl", ["backspace", "left"]);
    hands::taps(["delete"]);
    assert_eq(name.text, "one wo e\u0301");
    holding("left_shift", ["home"]);
    assert_eq(typed("T").text, "Two e\u0301");
}

fn test_a_held_key_repeats() {
    let name = typed("0123456789");
    press("backspace");
    step(20);
    assert_eq(name.text, "012345678");
    step(40);
    assert_eq(name.text, "");
}

fn test_max_length_counts_what_a_reader_does() {
    scene.Hud.Form.Name.max_length = 3;
    assert_eq(typed("a\tE\u0301bc").text, "a E\u0301");
}

fn test_the_pointer_places_the_caret_and_selects() {
    let name = typed("alpha beta");
    let start = name.global_position + vec2(10, 10);
    hands::click_at(start);
    assert_eq(typed(">").text, ">alpha beta");
    step(30);
    hands::click_at(start + vec2(30, 0));
    hands::click_at(start + vec2(30, 0));
    assert_eq(typed("A").text, ">A beta");
    step(30);
    hands::drag(start, start + vec2(400, 0));
    assert_eq(typed("all").text, "all");
}

fn test_only_a_click_or_a_key_begins_and_ends_typing() {
    let form = scene.Hud.Form;
    typed("a");
    point_at(hands::centre(form.Go));
    step(1);
    assert(form.Name.focused);
    hands::taps(["tab"]);
    point_at(hands::centre(form.Name));
    step(1);
    assert(form.Hints.focused);
    hands::click(form.Name);
    hands::click_at(vec2(5, 5));
    assert_eq(focused_control(), ());
}

fn test_a_script_can_tidy_the_text_as_it_is_typed() {
    let name = scene.Hud.Form.Name;
    name.on("changed", |text| name.text = text.to_upper());
    typed("ac");
    hands::taps(["left"]);
    typed("b");
    assert_eq(typed("é").text, "ABÉC");
    name.text = "two\nlines";
    assert_eq(name.text, "two lines");
}

fn test_a_pad_types_on_a_keyboard_on_the_screen() {
    scene.Hud.Form.Name.grab_focus();
    hands::taps(["pad:south", "pad:south", "pad:dpad_right", "pad:south", "pad:dpad_left", "pad:dpad_left"]);
    hands::taps(["pad:south", "pad:dpad_up", "pad:dpad_up", "pad:dpad_left", "pad:south", "pad:dpad_right", "pad:south"]);
    assert_eq([scene.heard, scene.actions], [["A", "AB", "ABJ", "AB", "submitted AB"], []]);
    assert(scene.Hud.Form.Name.focused);
}

fn test_a_finger_brings_up_that_keyboard_where_the_system_has_none() {
    let name = scene.Hud.Form.Name;
    let first_key = name.global_position + vec2(20, name.size.y + 20);
    hands::touch_at(hands::centre(name));
    hands::touch_at(first_key);
    assert_eq(name.text, "1");
    hands::taps(["escape"]);
    set_platform("web");
    hands::touch_at(hands::centre(name));
    hands::touch_at(first_key);
    assert_eq(scene.heard, ["1", true]);
}
