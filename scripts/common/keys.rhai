// Names controls in text for the player, who may have rebound them.

const PLAYERS = 4;
const ARROWS = #{ left: "←", right: "→", up: "↑", down: "↓" };
const DIRECTIONS = [ACTION_UI_UP, ACTION_UI_LEFT, ACTION_UI_DOWN, ACTION_UI_RIGHT];

// The text with each action in braces, such as `{jump}`, replaced by the first control that works it now.
// `{directions 2}` becomes the four keys that steer player 2.
fn named_in(text) {
    for action in input.actions() {
        let mark = "{" + action + "}";
        if mark in text { text.replace(mark, first_control(action)); }
    }
    for number in 1..=PLAYERS {
        let mark = "{directions " + number + "}";
        if mark in text { text.replace(mark, directions(input.player(number))); }
    }
    text
}

fn first_control(action) {
    let bindings = input.bindings(action);
    if bindings.is_empty() { action } else { short_label(bindings[0]) }
}

// Each whole set of keys, as in "↑ ← ↓ → or W A S D".
fn directions(player) {
    let keys = DIRECTIONS.map(|action| player.bindings(action).filter(|binding| !binding.starts_with("pad:")));
    let sets = [];
    for choice in 0..keys.min_by(|list| list.len()).len() {
        sets.push(keys.map(|list| short_label(list[choice])).join(" "));
    }
    if sets.is_empty() { "a pad" } else { sets.join(" or ") }
}

fn short_label(binding) { ARROWS[binding] ?? input.label(binding) }
