// The hint, the fade between levels, and the ending.

import "scripts/common/keys" as keys;

fn update(dt) {
    if this.Ending.visible && input.just_pressed(ACTION_UI_ACCEPT) { restart_scene(); }
}

// Shows a hint. `{dash}` in it becomes the name of the key.
fn say(hint) { this.Hint.Text.say(hint); }

// Fades to dark, calls `change`, and fades back. In `change`, `this` is the Hud.
fn blink(change) {
    this.sequence([this.Curtain.tween("tint.a", 1, 0.25), change, this.Curtain.tween("tint.a", 0, 0.4)]);
}

fn show_ending(title, score) {
    this.Hint.visible = false;
    this.Ending.Lines.Title.text = title;
    this.Ending.Lines.Score.text = score;
    this.Ending.Lines.Again.text = keys::named_in("Press {ui_accept} to play again");
    this.sequence([this.Curtain.tween("tint.a", 0.3, 1), || this.Ending.visible = true]);
}
