import "tests/hands" as hands;

fn test_the_wheel_scrolls_what_it_is_over_and_reaches_no_action() {
    let list = scene.Hud.List;
    list.on("changed", |scroll| scene.heard.push(scroll));
    point_at(hands::centre(list));
    hands::taps(["mouse:wheel_up", "mouse:wheel_down"]);
    assert_eq([scene.heard, scene.actions], [[vec2(0, 48)], []]);
    assert_eq(list.Rows.Row2.global_position, vec2(320, 52));
    point_at(vec2(5, 5));
    hands::taps(["mouse:wheel_down"]);
    assert_eq(scene.actions, ["zoom"]);
}

fn test_rows_fill_the_width_and_the_offset_is_clamped() {
    let list = scene.Hud.List;
    list.scroll.y = 1e6;
    assert_eq([list.scroll, list.max_scroll, list.Rows.Row0.size], [vec2(0, 3800), vec2(0, 3800), vec2(200, 40)]);
    list.Rows.Row0.free();
    assert_eq(list.scroll.y, 3760.0);
    list.Rows.Row10.scroll_into_view();
    assert_eq(list.Rows.Row10.global_position.y, 20.0);
}

fn test_what_is_out_of_view_takes_no_click() {
    hands::click(scene.Hud.List.Rows.Row5);
    hands::click(scene.Hud.List.Rows.Row4);
    assert_eq([scene.heard, scene.actions], [["Row4"], ["shoot"]]);
}

fn test_a_drag_scrolls_and_presses_nothing() {
    hands::drag(vec2(400, 190), vec2(400, 90));
    step(30);
    assert_eq([scene.Hud.List.scroll.y, scene.heard], [100.0, []]);
    hands::drag(vec2(400, 190), vec2(403, 187));
    assert_eq(scene.heard, ["Row6"]);
}

fn test_a_flick_goes_on_until_a_finger_stops_it() {
    let list = scene.Hud.List;
    for y in [200, 170, 140, 110] {
        touch(1, vec2(400, y));
        step(1);
    }
    lift(1);
    step(10);
    assert(list.scroll.y > 200);
    hands::touch_at(vec2(400, 100));
    let stopped = list.scroll;
    step(10);
    assert_eq([list.scroll, scene.heard], [stopped, []]);
}

fn test_the_bar_is_dragged_by_its_thumb_or_pressed_beside_it() {
    let list = scene.Hud.List;
    hands::drag(vec2(528, 25), vec2(700, 25 + 88));
    assert_near(list.scroll.y, 1900, 0.001);
    hands::click_at(vec2(528, 218));
    assert_eq([list.scroll.y, scene.heard], [3800.0, []]);
}

fn test_it_follows_the_focus_through_every_row_and_round_the_end() {
    let list = scene.Hud.List;
    for other in [scene.Hud.Form, scene.Hud.Book] { other.visible = false; }
    list.Rows.Row0.grab_focus();
    for index in 1..100 {
        hands::taps(["pad:dpad_down"]);
        assert_eq([focused_control().name, list.scroll.y], [`Row${index}`, max(0.0, 40.0 * index - 160)]);
    }
    hands::taps(["down"]);
    assert_eq([focused_control().name, list.scroll.y], ["Row0", 0.0]);
    list.scroll.y = 2000;
    hands::taps(["down"]);
    assert_eq(focused_control().name, "Row1");
}

fn test_the_focus_enters_at_a_row_that_is_in_view() {
    scene.Hud.List.scroll.y = 2000;
    scene.Hud.Form.Hints.grab_focus();
    hands::taps(["right"]);
    assert_eq([focused_control().name, scene.Hud.List.scroll.y], ["Row51", 2000.0]);
}

fn test_plain_text_is_scrolled_by_the_keys() {
    let book = scene.Hud.Book;
    book.selected = 1;
    book.grab_focus();
    hands::taps(["down", "down"]);
    assert_eq([focused_control(), book.Story.scroll.y], [book.Story, 48.0]);
    hands::taps(["up", "up"]);
    assert(book.focused);
}

fn test_a_strip_scrolls_sideways_by_the_one_wheel() {
    let strip = scene.Hud.add("Scroll", #{ position: vec2(20, 460), size: vec2(200, 0), direction: "horizontal" });
    let row = strip.add("Row");
    for index in 0..10 { row.add("Label", #{ text: "some more words" }); }
    assert_eq(strip.size.y, row.size.y + 12);
    point_at(vec2(50, 465));
    hands::taps(["mouse:wheel_down"]);
    assert_eq(strip.scroll, vec2(48, 0));
}

fn test_a_long_grid_is_navigated_and_clicked() {
    let scroll = scene.Hud.add("Scroll", #{ position: vec2(450, 300), size: vec2(0, 100) });
    let grid = scroll.add("Grid", #{ columns: 4, spacing: 0 });
    for index in 0..400 { grid.add("Button", #{ name: `Cell${index}`, size: vec2(50, 50) }); }
    grid.Cell1.grab_focus();
    for row in 0..30 { hands::taps(["down"]); }
    assert_eq([focused_control().name, scroll.scroll.y], ["Cell121", 1450.0]);
    hands::click_at(vec2(625, 310));
    assert(grid.Cell119.focused);
}
