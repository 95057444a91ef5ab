fn width(text, font, weight) {
    scene.add("Label", #{ text: text, markup: true, font: font, font_weight: weight, font_size: 100 }).size.x
}

fn test_a_list_falls_back_in_order_and_is_inherited() {
    assert_eq(scene.Menu.Title.size, vec2(30, 20));
    assert_eq(scene.Menu.font, ["assets/box.ttf", "assets/emoji.ttf"]);
    scene.Menu.font = ["assets/variable.ttf", "assets/box.ttf", "assets/emoji.ttf"];
    assert_near(scene.Menu.Title.size.x, 28, 1);
    scene.Menu.font = "assets/box.ttf";
    assert_eq(scene.Menu.font, "assets/box.ttf");
    scene.Menu.font = [];
    assert_eq(scene.Menu.font, ());
}

fn test_a_variable_font_is_regular_unless_set() {
    let label = scene.Menu.add("Label", #{ text: "A", font: "assets/variable.ttf", font_size: 100 });
    assert_near(label.size.x, 40, 1);
    scene.Menu.font_weight = 900;
    assert_near(label.size.x, 90, 1);
    assert_near(width("[b]A", "assets/variable.ttf", 400), 70, 1);
}

fn test_bold_comes_from_the_same_family_or_is_made() {
    let family = ["assets/box-bold.ttf", "assets/box.ttf"];
    assert_eq([width("A", family, 400), width("[b]A", family, 400), width("A", family, 700)], [50.0, 75.0, 75.0]);
    assert_near(width("[b]A", "assets/box.ttf", 400), 54, 1);
}

fn test_a_bitmap_font_has_its_own_size() {
    let label = scene.add("Label", #{ text: "AAA", font: "assets/blocks.fnt" });
    assert_eq([label.font_size, label.size], [8.0, vec2(15, 10)]);
    label.font_size = 24;
    assert_eq(label.size, vec2(45, 30));
}

fn test_thai_wraps_between_words() {
    // Its words have 4, 3, 2, 4 and 2 letters, and a line holds 5. Broken anywhere, it would take three lines.
    let label = scene.add("Label", #{ text: "ภาษาไทยมีหลายคำ", font: "assets/blocks.fnt", size: vec2(25, 0) });
    assert_eq(label.size.y, 40.0);
}
