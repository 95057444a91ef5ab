// The hint and the ending.

import "scripts/common/keys" as keys;

// Shows a hint. `{dash}` in it becomes the name of the key.
fn say(hint) { this.Hint.Text.say(hint); }

fn show_ending(title, score) {
    this.Hint.visible = false;
    this.Ending.Lines.Title.text = title;
    this.Ending.Lines.Score.text = score;
    this.Ending.Lines.Again.text = keys::named_in("Press {ui_accept} to play again");
    await this.Curtain.tween("tint.a", 0.3, 1);
    this.Ending.visible = true;
    await || input.just_pressed(ACTION_UI_ACCEPT);
    restart_scene();
}
