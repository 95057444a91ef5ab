fn test_a_theme_gives_defaults_and_a_controls_own_value_wins() {
    let list = scene.List;
    assert_eq([list.Plain.color, list.Danger.color, list.Own.color], [color("#101010"), color("#ff0000"), color("#343c58")]);
    assert_eq([list.Plain.font_size, list.Danger.font_size], [16.0, 30.0]);
    assert_eq(list.add("Button").padding, vec2(10, 10));
    assert_eq(list.add("Panel").texture, "assets/box.png");
}

fn test_states_come_and_go_in_their_order() {
    let plain = scene.List.Plain;
    let seen = [];
    point_at(vec2(5, 5));
    step(1);
    seen.push(plain.color);
    plain.grab_focus();
    seen.push(plain.color);
    press("mouse:left");
    step(1);
    seen.push(plain.color);
    assert_eq(plain.border, 5.0);
    plain.disabled = true;
    seen.push(plain.color);
    release("mouse:left");
    point_at(vec2(500, 500));
    step(1);
    plain.disabled = false;
    seen.push(plain.color);
    assert_eq(seen, ["#202020", "#303030", "#404040", "#505050", "#101010"].map(|it| color(it)));
    assert_eq(plain.border, 1.0);
}

fn test_a_style_wins_over_its_types_states() {
    let danger = scene.List.Danger;
    point_at(danger.global_position + vec2(5, 5));
    step(1);
    assert_eq([danger.color, danger.border], [color("#ff0000"), 5.0]);
    press("mouse:left");
    step(1);
    assert_eq(danger.color, color("#800000"));
}

fn test_a_new_style_is_laid_out_at_once_and_spares_what_a_script_has_set() {
    let plain = scene.List.Plain;
    let size = plain.size;
    plain.tween("color", color("#00ff00"), 0.05);
    step(5);
    plain.style = "danger";
    assert(plain.size.y > size.y + 10);
    plain.style = "";
    assert_eq([plain.size, plain.color], [size, color("#00ff00")]);
}
