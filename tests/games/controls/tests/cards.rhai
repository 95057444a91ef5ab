// The focus among overlapping controls, and modal panels.
import "tests/hands" as hands;

fn deal(parent, step) {
    let cards = [];
    for i in 0..6 {
        let at = vec2(i * step, if step > 0 { (i - 2.5) ** 2 } else { 0 });
        cards.push(parent.add("Button", #{ size: vec2(128, 172), position: at }));
    }
    cards[0].grab_focus();
    cards
}

fn visits(cards, keys) {
    keys.map(|key| {
        hands::taps([key]);
        cards.index_of(focused_control())
    })
}

fn test_the_focus_visits_each_of_a_hand_of_overlapping_cards() {
    scene.Hud.visible = false;
    for in_a_row in [true, false] {
        let screen = scene.add("Screen");
        let cards = if in_a_row { deal(screen.add("Row", #{ spacing: -100 }), 0) } else { deal(screen, 28) };
        assert_eq(visits(cards, ["right", "right", "up", "right", "left", "left", "left", "left"]), [1, 2, 2, 3, 2, 1, 0, 5]);
        screen.free();
    }
}

fn test_a_named_neighbour_wins_while_it_can_take_the_focus() {
    scene.Hud.visible = false;
    let cards = deal(scene.add("Screen"), 140);
    cards[4].name = "Fifth";
    cards[0].focus_right = "../Fifth";
    cards[4].focus_up = cards[0];
    assert_eq(visits(cards, ["right", "up"]), [4, 0]);
    cards[4].disabled = true;
    assert_eq(visits(cards, ["right"]), [1]);
}

fn test_a_modal_panel_keeps_actions_from_other_scripts_until_the_tick_after_it_closes() {
    let script = "scripts/canceller.rhai";
    let dialog = scene.Hud.add("Panel", #{ blocks_actions: true, visible: false });
    let inside = dialog.add("Node", #{ script: script, closes: dialog });
    let outside = scene.add("Node", #{ script: script });
    step(1);
    hands::taps(["escape"]);
    assert_eq([inside.cancels, outside.cancels], [1, 1]);
    dialog.visible = true;
    hands::taps(["escape"]);
    assert_eq([inside.cancels, outside.cancels, dialog.visible], [2, 1, false]);
    hands::taps(["escape"]);
    assert_eq(outside.cancels, 2);
}

fn test_a_button_is_hovered_under_a_dragged_one_only_if_that_lets_the_pointer_through() {
    scene.Hud.visible = false;
    let cards = deal(scene.add("Screen"), 140);
    point_at(hands::centre(cards[0]));
    press("mouse:left");
    step(1);
    point_at(hands::centre(cards[2]));
    step(1);
    assert(!cards[2].hovered);
    cards[0].blocks_pointer = false;
    step(1);
    assert(cards[2].hovered);
}
