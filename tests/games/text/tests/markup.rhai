fn label(text) {
    scene.add("Label", #{ text: text, markup: true })
}

fn plain(text) {
    scene.add("Label", #{ text: text })
}

fn test_tags_take_no_room_and_colours_keep_the_kerning() {
    let marked = label("[color=#f80]A[/color][wave]VA[/wave][shake]T[/shake]");
    assert_eq(marked.shown_text, "AVAT");
    assert_eq(marked.size, plain("AVAT").size);
    marked.markup = false;
    assert_eq(marked.shown_text, marked.text);
}

fn test_what_is_no_tag_stays_text() {
    for text in ["[x] [B] a[1] [", "[/b]", "[color=orange]", "[size=0]", "[b=1]", "[img]", "[bold]"] {
        assert_eq(label(text).shown_text, text);
    }
    assert_eq(label("[lb]b]").shown_text, "[b]");
}

fn test_tags_nest_overlap_and_last_to_the_end() {
    let big = scene.add("Label", #{ text: "Big", font_size: 40 });
    assert_eq(label("[size=40][size=9][/size]Big").size, big.size);
    assert_eq(label("[i][size=40]B[/i]ig[/size]").size.y, big.size.y);
    assert(label("[b]Bold").size.x > plain("Bold").size.x);
}

fn test_each_line_is_as_high_as_its_largest_part() {
    assert_near(label("a\n[size=40]b[/size] c\nd").size.y, 4 * plain("a").size.y, 1);
}

fn test_an_image_has_its_own_size_or_that_of_its_tag() {
    assert_eq(scene.Icon.size, vec2(12, 40));
    assert_near(label("[size=80][img=assets/icon.png]").size, vec2(24, 80), 1);
    assert_eq(scene.Icon.character_count, 1);
}

fn test_an_image_shows_when_markup_comes_later() {
    let later = plain("[img=assets/blocks.png]");
    later.markup = true;
    assert_eq(later.size.x, 4.0);
}

fn test_escaped_text_looks_the_same_with_markup_or_without() {
    let name = "[size=900][img=a.png][/b]";
    assert_eq(label(escape_markup(name)).shown_text, name);
    assert_eq(plain(escape_markup(name)).size, plain(name).size);
    assert_eq(label("[" + escape_markup("b") + "]").shown_text, "[b]");
    assert_eq(escape_markup("[AFK] Ann"), "[AFK] Ann");
}

fn test_a_typewriter_counts_graphemes_and_moves_nothing() {
    let line = label("[b]e\u0301[/b] one two three");
    line.size = vec2(80, 0);
    let size = line.size;
    assert_eq([line.character_count, line.visible_characters], [15, -1]);
    line.visible_characters = 0;
    line.tween("visible_characters", line.character_count, 1.0);
    step(20);
    assert_eq([line.visible_characters, line.size], [5, size]);
    step(40);
    assert_eq(line.visible_characters, 15);
    rewind(40);
    assert_eq(line.visible_characters, 5);
}
