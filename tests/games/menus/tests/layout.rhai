import "tests/common" as menu;

fn box(parent, width, height) { parent.add("Panel", #{ size: vec2(width, height) }) }

fn test_anchors_hold_to_the_screen() {
    let panel = box(scene.Hud, 100, 40);
    let corners = #{
        top_left: vec2(0, 0), top: vec2(430, 0), top_right: vec2(860, 0),
        left: vec2(0, 250), center: vec2(430, 250), right: vec2(860, 250),
        bottom_left: vec2(0, 500), bottom: vec2(430, 500), bottom_right: vec2(860, 500),
    };
    panel.position = vec2(-3, 4);
    for anchor in corners.keys() {
        panel.anchor = anchor;
        assert_eq(panel.global_position, corners[anchor] + vec2(-3, 4));
    }
    panel.global_position = vec2(7, 8);
    assert_eq(panel.global_position, vec2(7, 8));
    panel.anchor = "fill";
    assert_eq(panel.size, window.size);
}

fn test_in_the_world_an_anchor_holds_to_the_parents_position() {
    let tag = box(scene.add("Node", #{ position: vec2(300, 200) }), 40, 10);
    tag.anchor = "bottom";
    assert_eq(tag.global_position, vec2(280, 190));
}

fn test_a_label_shows_numbers_and_is_measured_at_once() {
    let score = scene.Hud.Score;
    assert_eq(score.text, "1250");
    let width = score.size.x;
    score.text = 12501250;
    assert_near(score.size.x, 2.0 * width, 1.0);
    assert_eq(score.global_position.x + score.size.x, 944.0);
    score.text = 2.5;
    assert_eq(score.text, "2.5");
}

fn test_a_row_lines_up_what_is_visible() {
    let row = scene.Hud.add("Row", #{ spacing: 10, padding: 5 });
    let boxes = [box(row, 20, 10), box(row, 30, 40), box(row, 50, 20)];
    assert_eq(row.size, vec2(130, 50));
    assert_eq(boxes[2].global_position, vec2(75, 15));
    boxes[1].visible = false;
    assert_eq(row.size, vec2(90, 30));
    row.size = vec2(200, 0);
    row.align = "right";
    assert_eq(boxes[2].global_position, vec2(145, 5));
    boxes[0].expand = true;
    assert_eq(boxes[0].size, vec2(130, 10));
}

fn test_a_column_stretches_and_wraps_and_a_panel_fits_round_it() {
    assert_eq(menu::item("Play").size.x, 280.0);
    assert_eq(scene.Hud.Menu.size, scene.Hud.Menu.List.size + vec2(32, 32));
    let hint = menu::item("Hint");
    let wrapped = hint.size.y;
    hint.wrap = false;
    assert(hint.size.y < wrapped);
}

fn test_font_size_is_inherited() {
    scene.Hud.font_size = 30;
    assert_eq(menu::item("Play").font_size, 30.0);
    assert_eq(menu::item("Title").font_size, 36.0);
}

fn test_a_value_stays_in_its_range_whichever_is_set_first() {
    let bar = scene.add("Bar", #{ value: 70 });
    assert_eq(bar.value, 1.0);
    bar.max = 100;
    assert_eq(bar.value, 70.0);
    bar.value -= 500;
    assert_eq(bar.value, 0.0);
}

fn test_setting_the_width_alone_leaves_the_height_to_the_contents() {
    let words = "one two three four five six";
    let wrapped = scene.Hud.add("Label", #{ text: words, size: vec2(60, 0) });
    let labels = [];
    for i in 0..4 { labels.push(scene.Hud.add("Label", #{ text: "x", name: `Short${i}` })); }
    labels[0].size.x = 60;
    labels[1].size.x += 60 - labels[1].size.x;
    labels[2].tween("size.x", 60, 0.1);
    scene.Hud.tween("Short3.size.x", 60, 0.1);
    step(10);
    for label in labels {
        label.text = words;
        assert_near(label.size, wrapped.size, 1e-9);
    }
}

fn test_a_node_under_a_control_is_and_collides_where_layout_puts_it() {
    let column = scene.add("Column", #{ position: vec2(1000, 0), spacing: 0 });
    let above = column.add("Panel", #{ size: vec2(50, 100) });
    let area = column.add("Panel", #{ size: vec2(50, 50) }).add("Area", #{ position: vec2(10, 10) });
    area.add("CollisionShape");
    assert_eq(area.global_position, vec2(1010, 110));
    assert_eq(physics.point(vec2(1010, 110)), [area]);
    above.size.y = 200;
    step(1);
    assert_eq([physics.point(vec2(1010, 110)), physics.point(vec2(1010, 210))], [[], [area]]);
    area.global_position = vec2(1000, 200);
    assert_eq(area.position, vec2(0, 0));
}

fn test_a_freed_control_gives_up_its_row_and_the_focus_at_once() {
    for count in [1, 30] {
        let column = scene.add("Column");
        for row in 0..count { column.add("Button", #{ text: "Old" }).grab_focus(); }
        assert(column.size.y > 0);
        for old in column.children { old.free(); }
        assert_eq(focused_control(), ());
        assert_eq(column.add("Button", #{ text: "New" }).global_position, vec2(0, 0));
    }
}
