import "tests/hands" as hands;

const POINTER = ["pointer_entered", "pointer_exited", "pointer_pressed", "pointer_released"];

fn test_a_card_is_dragged_to_a_slot() {
    let card = scene.Hud.Card;
    hands::listen(card, POINTER);
    hands::listen(scene.Hud.Slot, POINTER);
    card.on("pointer_pressed", || card.blocks_pointer = false);
    point_at(vec2(150, 350));
    press("mouse:left");
    step(1);
    card.position.x += 200;
    point_at(vec2(350, 350));
    step(1);
    release("mouse:left");
    step(1);
    assert_eq(scene.heard, ["Card pointer_entered", "Card pointer_pressed", "Slot pointer_entered", "Card pointer_released"]);
    assert_eq(scene.actions, []);
}

fn test_a_control_that_nothing_listens_to_lets_clicks_through() {
    hands::click(scene.Hud.Card);
    scene.Hud.Card.on("pointer_pressed", |button| scene.heard.push(button));
    hands::taps(["mouse:left", "mouse:right"]);
    assert_eq([scene.heard, scene.actions], [["mouse:left", "mouse:right"], ["shoot"]]);
}

fn test_a_press_ends_when_the_window_loses_the_focus() {
    hands::listen(scene.Hud.Card, ["pointer_released"]);
    point_at(vec2(150, 350));
    press("mouse:left");
    focus(false);
    step(1);
    assert_eq(scene.heard, ["Card pointer_released"]);
}

fn test_a_container_stays_entered_over_its_children() {
    let form = scene.Hud.Form;
    for control in [form, form.Go] { hands::listen(control, POINTER); }
    for point in [hands::centre(form.Go), hands::centre(form.Level), vec2(5, 5)] {
        point_at(point);
        step(1);
    }
    assert_eq(scene.heard, ["Form pointer_entered", "Go pointer_entered", "Go pointer_exited", "Form pointer_exited"]);
}

fn test_an_area_has_them_in_the_world_and_under_controls() {
    hands::listen(scene.Crate, POINTER);
    hands::touch_at(vec2(875, 475));
    assert_eq(scene.heard, []);
    scene.add("Camera", #{ position: vec2(850, 450), zoom: 2 });
    step(1);
    hands::touch_at(vec2(530, 270));
    assert_eq(scene.heard, ["Crate pointer_entered", "Crate pointer_pressed", "Crate pointer_exited", "Crate pointer_released"]);
    assert_eq(scene.actions, ["shoot", "shoot"]);
    scene.Hud.Slot.position = vec2(500, 250);
    hands::touch_at(vec2(530, 270));
    assert_eq(scene.heard.len(), 4);
}

fn test_the_focus_is_signalled_up_the_tree_and_stays_in_an_open_list() {
    let form = scene.Hud.Form;
    for control in [form, form.Level, form.Go] { hands::listen(control, ["focus_entered", "focus_exited"]); }
    form.Level.grab_focus();
    hands::taps(["enter", "escape", "down"]);
    form.visible = false;
    step(1);
    let expected = ["Form focus_entered", "Level focus_entered", "Level focus_exited", "Go focus_entered"];
    assert_eq(scene.heard, expected + ["Go focus_exited", "Form focus_exited"]);
}

fn test_a_tooltip_takes_no_click() {
    point_at(hands::centre(scene.Hud.Form.Hints));
    step(40);
    hands::click_at(hands::centre(scene.Hud.Form.Hints) + vec2(10, 35));
    hands::taps(["down", "enter"]);
    assert_eq(scene.heard, [2]);
}
