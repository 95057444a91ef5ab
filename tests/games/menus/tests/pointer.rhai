import "tests/common" as menu;

fn test_a_click_on_a_button_is_not_a_shot() {
    menu::click(menu::item("Quit"));
    assert_eq(scene.heard, ["Quit"]);
    assert(menu::item("Quit").focused);
    menu::click(menu::item("Load"));
    menu::click(menu::item("Title"));
    assert_eq(scene.heard, ["Quit"]);
    assert_eq(scene.shots, 0);
    menu::click(scene.Hud.Score);
    assert_eq(scene.shots, 1);
}

fn test_letting_go_elsewhere_presses_nothing() {
    menu::point_at_centre(menu::item("Play"));
    press("mouse:left");
    step(1);
    point_at(vec2(5, 300));
    step(1);
    release("mouse:left");
    step(1);
    assert_eq(scene.heard, []);
    assert_eq(scene.shots, 0);
}

fn test_hovering_moves_a_focus_but_starts_none() {
    menu::point_at_centre(menu::item("Quit"));
    step(1);
    assert(menu::item("Quit").hovered && menu::item("Quit").focused);
    menu::tap("up");
    step(5);
    assert(menu::item("Sound/Volume").focused);
    scene.Hud.Menu.List.Sound.Volume.focused = false;
    menu::point_at_centre(menu::item("Play"));
    step(1);
    assert(menu::item("Play").hovered && !menu::item("Play").focused && !menu::item("Quit").hovered);
}

fn test_a_slider_follows_a_drag_beyond_its_box() {
    let slider = menu::item("Sound/Volume");
    point_at(slider.global_position + slider.size * vec2(0.23, 0.5));
    press("mouse:left");
    step(1);
    point_at(vec2(950, 20));
    step(3);
    release("mouse:left");
    point_at(vec2(0, 20));
    step(1);
    assert_eq(scene.heard, [0.2, 1.0]);
    assert_eq(scene.shots, 0);
}

fn test_a_button_that_is_not_focusable_leaves_the_keys_alone() {
    menu::click(scene.Hud.Map);
    assert_eq(scene.heard, ["Map"]);
    assert(menu::item("Play").focused);
}

fn test_the_camera_moves_buttons_in_the_world_but_not_on_a_screen() {
    scene.add("Camera", #{ position: vec2(5000, 0), zoom: 2 });
    let sign = scene.add("Button", #{ name: "Sign", position: vec2(4800, 0), size: vec2(20, 20) });
    sign.on("pressed", || scene.heard.push("Sign"));
    step(1);
    point_at(vec2(115, 305));
    menu::tap("mouse:left");
    menu::click(menu::item("Play"));
    assert_eq(scene.heard, ["Sign", "Play"]);
}

fn test_the_button_in_front_gets_the_click() {
    let cover = scene.Hud.add("Button", #{ anchor: "fill" });
    menu::click(menu::item("Play"));
    assert_eq(scene.heard, []);
    cover.z = -1;
    menu::click(menu::item("Play"));
    assert_eq(scene.heard, ["Play"]);
}

fn test_a_slider_can_be_freed_in_a_drag() {
    menu::point_at_centre(menu::item("Sound/Volume"));
    press("mouse:left");
    step(1);
    menu::item("Sound").free();
    step(1);
    point_at(vec2(900, 300));
    step(1);
    release("mouse:left");
    step(1);
    assert_eq(scene.heard, []);
    assert_eq(scene.shots, 0);
}
