// The hint, the fade between levels, and the ending.

fn update(dt) {
    if this.Ending.visible && input.just_pressed(ACTION_UI_ACCEPT) { restart_scene(); }
}

// Shows a hint. `{dash}` in it becomes the name of the key.
fn say(hint) {
    hint.replace("{dash}", key_for(ACTION_DASH));
    this.Hint.Text.text = hint;
}

// Fades to dark, calls `change`, and fades back. In `change`, `this` is the Hud.
fn blink(change) {
    this.sequence([this.Curtain.tween("tint.a", 1, 0.25), change, this.Curtain.tween("tint.a", 0, 0.4)]);
}

fn show_ending(title, score) {
    this.Hint.visible = false;
    this.Ending.Lines.Title.text = title;
    this.Ending.Lines.Score.text = score;
    this.Ending.Lines.Again.text = `Press ${key_for(ACTION_UI_ACCEPT)} to play again`;
    this.sequence([this.Curtain.tween("tint.a", 0.3, 1), || this.Ending.visible = true]);
}

// The player may have rebound the action, so ask what works it now.
fn key_for(action) {
    let bindings = input.bindings(action);
    if bindings.is_empty() { action } else { input.label(bindings[0]) }
}
