// Counts presses of `ui_cancel`.

let closes = ();
let cancels = 0;

fn update(dt) {
    if !input.just_pressed(ACTION_UI_CANCEL) { return; }
    this.cancels += 1;
    if this.closes != () { this.closes.visible = false; }
}
