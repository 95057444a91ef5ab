// The controls page: a line for each action, for one player at a time.

const PLAYERS = 4;
// Players 2 to 4 are only in Tag, which has no other actions.
const DIRECTIONS = [ACTION_UI_LEFT, ACTION_UI_RIGHT, ACTION_UI_UP, ACTION_UI_DOWN];

let player = 1;

fn ready() {
    for line in this.View.Actions.children { line.on("answered", show_bindings); }
    this.Footer.Player.on("pressed", || {
        this.player = this.player % PLAYERS + 1;
        show_bindings();
    });
    this.Footer.Reset.on("pressed", || {
        input.reset_bindings();
        show_bindings();
    });
}

fn show_bindings() {
    // Player 1 has the shared bindings, so that a change reaches every sample and every pad.
    let controls = if this.player == 1 { input } else { input.player(this.player) };
    for line in this.View.Actions.children {
        line.show(controls);
        line.Keys.disabled = this.player != 1 && line.action !in DIRECTIONS;
        line.Pad.disabled = line.Keys.disabled;
    }
    this.Footer.Player.text = tr("controls.player", #{ number: this.player, players: PLAYERS });
}
