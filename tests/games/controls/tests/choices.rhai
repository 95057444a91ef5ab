import "tests/hands" as hands;

fn test_a_checkbox_works_by_mouse_keys_pad_and_touch() {
    let hints = scene.Hud.Form.Hints;
    hands::click(hints);
    hands::taps(["enter", "pad:south"]);
    hands::touch_at(hands::centre(hints));
    hints.checked = true;
    step(1);
    assert_eq([scene.heard, scene.actions], [[true, false, true, false], []]);
}

fn test_a_dropdown_works_by_keys_and_pad() {
    let level = scene.Hud.Form.Level;
    level.grab_focus();
    hands::taps(["enter", "down"]);
    assert_eq([level.selected, focused_control()], [1, level]);
    hands::taps(["enter", "pad:south", "pad:dpad_down", "pad:south"]);
    assert_eq([scene.heard, scene.actions], [[2, 0], []]);
    assert(level.focused);
}

fn test_a_dropdown_works_by_mouse_and_touch() {
    let level = scene.Hud.Form.Level;
    let first = hands::centre(level) + vec2(0, level.size.y + 8);
    hands::click(level);
    hands::click_at(first);
    hands::touch_at(hands::centre(level));
    hands::touch_at(first + vec2(0, 2 * level.size.y));
    assert_eq([scene.heard, scene.actions], [[0, 2], []]);
}

fn test_an_open_list_takes_the_press_that_closes_it() {
    let level = scene.Hud.Form.Level;
    hands::click(level);
    hands::taps(["up", "escape"]);
    assert(level.focused);
    hands::click(level);
    hands::click(scene.Hud.Form.Hints);
    assert_eq([scene.heard, scene.actions], [[], []]);
}

fn test_a_list_closes_when_its_dropdown_goes_or_changes() {
    let level = scene.Hud.Form.Level;
    hands::click(level);
    level.options = ["Only"];
    step(1);
    assert(level.focused);
    assert_eq(level.selected, 0);
    hands::taps(["enter"]);
    level.free();
    step(2);
    hands::click(scene.Hud.Form.Hints);
    assert_eq(scene.heard, [true]);
}

fn test_a_long_list_opens_at_its_selection() {
    let level = scene.Hud.Form.Level;
    let options = [];
    for number in 0..500 { options.push(number); }
    level.options = options;
    level.selected = 400;
    hands::click(level);
    hands::taps(["down", "enter"]);
    assert_eq(scene.heard, [401]);
}

fn test_an_open_list_rewinds() {
    let level = scene.Hud.Form.Level;
    hands::click(level);
    hands::taps(["down"]);
    step(1);
    level.options = ["Other"];
    step(1);
    rewind(2);
    hands::taps(["enter"]);
    assert_eq(scene.heard, [2]);
}

fn test_tabs_show_one_page() {
    let book = scene.Hud.Book;
    let use_it = hands::centre(book.Bag.Use);
    book.Bag.Use.on("pressed", || scene.heard.push("used"));
    hands::click_at(book.global_position + vec2(130, 10));
    hands::click_at(use_it);
    hands::taps(["right", "left", "pad:dpad_left", "down"]);
    assert(book.Bag.Use.focused);
    hands::taps(["enter"]);
    assert_eq(scene.heard, [1, 0, "used"]);
    book.selected = 1;
    assert(!book.Bag.Use.focused);
    assert_eq(book.Story.size.x, 340.0);
}

fn test_a_hidden_page_keeps_its_index_and_has_no_tab() {
    let book = scene.Hud.Book;
    book.Bag.visible = false;
    assert_eq(book.selected, 1);
    hands::click_at(book.global_position + vec2(10, 10));
    assert_eq([book.selected, scene.heard], [1, []]);
}
