fn test_a_grid_sizes_its_tracks_and_skips_what_is_hidden() {
    let grid = scene.Hud.add("Grid", #{ columns: 2, spacing: 10, vertical_align: "top" });
    let cells = [vec2(30, 10), vec2(50, 20), vec2(40, 30)].map(|size| grid.add("Panel", #{ size: size }));
    assert_eq([grid.size, cells[1].global_position, cells[2].global_position], [vec2(100, 60), vec2(50, 0), vec2(0, 30)]);
    cells[0].visible = false;
    assert_eq([grid.size, cells[2].global_position], [vec2(100, 30), vec2(60, 0)]);
    grid.size.x = 200;
    cells[1].expand = true;
    assert_eq(cells[2].global_position.x, 160.0);
}

fn test_an_image_has_its_own_size_and_keeps_its_shape() {
    let image = scene.Hud.add("Image", #{ texture: "assets/wide.png" });
    assert_eq(image.size, vec2(16, 8));
    image.size.x = 100;
    assert_eq(image.size, vec2(100, 50));
    image.region = [4, 0, 4, 80];
    assert_eq(image.size, vec2(100, 200));
}

fn test_an_icon_takes_room_in_a_button() {
    let plain = scene.Hud.add("Button", #{ text: "Go" });
    let before = plain.size;
    plain.icon = "assets/wide.png";
    assert_eq(plain.size, before + vec2(16 + 9, 0));
}

fn test_a_row_wraps_the_texts_that_do_not_fit() {
    let row = scene.Hud.add("Row", #{ size: vec2(300, 0) });
    let short = row.add("Label", #{ text: "A name" });
    let button = row.add("Button", #{ text: "Buy it" });
    let sizes = [short.size, button.size];
    let long = row.add("Label", #{ text: "and many more words than there is room for on a line" });
    assert_eq([short.size, button.size], sizes);
    assert(long.size.y > 2 * short.size.y && long.global_position.x + long.size.x <= 300);
    assert_eq(row.size.y, long.size.y);
}

fn test_deeply_nested_rows_are_measured_at_once() {
    let top = scene.Hud.add("Row", #{ size: vec2(20000, 0) });
    let row = top;
    for depth in 0..100 {
        row.add("Label", #{ text: "many more words than there is room for" });
        row = row.add("Row", #{ padding: 1 });
    }
    assert(top.size.y > 200);
}

fn test_bad_values_are_refused() {
    for bad in [["Grid", "columns", 0], ["TextInput", "max_length", -1], ["Panel", "slice", [1, 2]], ["Image", "fit", "tile"]] {
        let refused = false;
        try { scene.Hud.add(bad[0]).set(bad[1], bad[2]); } catch { refused = true; }
        assert(refused, bad);
    }
}

fn test_the_pivot_sits_on_the_anchor_and_stays_put_as_a_control_turns() {
    let hand = scene.Hud.add("Node", #{ position: vec2(400, 500) });
    let card = hand.add("Panel", #{ size: vec2(100, 140), pivot: vec2(0.5, 1) });
    assert_eq(card.global_position, vec2(350, 360));
    card.rotation_degrees = 90;
    card.scale = vec2(2, 2);
    assert_near(card.global_position, vec2(680, 400), 0.001);
    card.pivot = ();
    assert_near(card.global_position, vec2(400, 500), 0.001);
}

fn test_a_plain_control_anchors_its_children_and_lets_clicks_through() {
    let button = scene.Hud.add("Button", #{ position: vec2(700, 400), size: vec2(100, 100) });
    button.on("pressed", || scene.heard.push("pressed"));
    let box = scene.Hud.add("Control", #{ position: vec2(700, 400), size: vec2(200, 100) });
    let corner = box.add("Image", #{ anchor: "bottom_right", size: vec2(20, 20) });
    assert_eq([box.type, corner.global_position], ["Control", vec2(880, 480)]);
    box.size = vec2(0, 0);
    assert_eq(box.size, vec2(20, 20));
    point_at(vec2(710, 410));
    press("mouse:left");
    release("mouse:left");
    step(1);
    assert_eq(scene.heard, ["pressed"]);
}
