// Opens over any sample, pauses it, and gives it back as it was. The samples know nothing of it.

import "scripts/common/keys" as keys;

// What it found when it opened.
let covered_scene = ();
let was_paused = false;
let was_focused = ();

fn ready() {
    let footer = this.Shade.Samples.List.Footer;
    for button in group("sample_buttons") { button.on("pressed", || play(button.file)); }
    footer.Resume.on("pressed", close);
    footer.Controls.on("pressed", show_controls);
    footer.Quit.on("pressed", || quit());
    this.Shade.Controls.List.Footer.Back.on("pressed", leave_controls);
    this.Hint.on("pressed", open);
    show_hint();
}

fn update(dt) {
    if !this.Shade.visible {
        if input.just_pressed(ACTION_MENU) { open(); }
    } else if !this.covered_scene.alive {
        // The scene has been restarted under it, and the new one never asked for a pause.
        this.was_paused = false;
        close();
    } else if input.just_pressed(ACTION_UI_CANCEL) && this.Shade.Controls.visible {
        leave_controls();
    } else if input.just_pressed(ACTION_MENU) || input.just_pressed(ACTION_UI_CANCEL) {
        // In the next tick, or the sample would see this press too: pad east is also `dash`.
        this.after(0, close);
    }
}

fn open() {
    this.covered_scene = scene;
    this.was_paused = time.paused;
    this.was_focused = focused_control();
    time.paused = true;
    this.Hint.visible = false;
    this.Shade.visible = true;
    show_samples();
    this.Shade.Samples.List.Footer.Resume.grab_focus();
    audio.play("assets/sounds/common/click.wav");
}

fn close() {
    if !this.Shade.visible { return; }
    input.cancel_capture();
    time.paused = this.was_paused;
    this.Shade.visible = false;
    if this.was_focused != () && this.was_focused.alive { this.was_focused.grab_focus(); }
    show_hint();
}

fn play(file) {
    // A pause outlasts a scene, and would hold the next sample.
    this.was_paused = false;
    close();
    change_scene(file);
}

fn show_samples() {
    this.Shade.Controls.visible = false;
    this.Shade.Samples.visible = true;
}

fn show_controls() {
    this.Shade.Samples.visible = false;
    this.Shade.Controls.open();
}

fn leave_controls() {
    show_samples();
    this.Shade.Samples.List.Footer.Controls.grab_focus();
}

fn show_hint() {
    this.Hint.visible = true;
    this.Hint.text = keys::named_in("{menu}: menu");
}
