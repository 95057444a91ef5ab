// Layout is kept between reads, and must follow whatever it goes by.

fn build(changes, reads_between) {
    let screen = scene.add("Screen");
    let column = screen.add("Node").add("Column", #{ anchor: "center" });
    let label = column.add("Label", #{ text: "one" });
    let inner = column.add("Panel").add("Row").add("Button", #{ text: "two" });
    let last = column.add("Button", #{ text: "three" });
    let places = [];
    for change in 0..=changes {
        switch change {
            1 => label.text = "one\nline more",
            2 => inner.text = "a good deal wider than before",
            3 => inner.parent.position = vec2(0, 30),
            4 => label.visible = false,
            5 => screen.font_size = 40,
            6 => label.visible = true,
            7 => inner.parent.add("Slider", #{ size: vec2(90, 90) }),
            8 => { inner.parent.Slider.free(); step(1); }
            9 => column.spacing = 33,
            _ => (),
        }
        if reads_between || change == changes { places.push([last.global_position, column.size]); }
    }
    places
}

fn test_a_menu_that_is_read_after_each_change_lies_as_one_that_is_read_once() {
    let places = build(9, true);
    for changes in 1..=9 {
        assert_eq([places[changes]], build(changes, false));
        assert(places[changes] != places[changes - 1], changes);
    }
}
