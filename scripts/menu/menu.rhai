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
    footer.Options.on("pressed", show_options);
    footer.Scores.on("pressed", || show(this.Shade.Scores).open());
    footer.Quit.on("pressed", || quit());
    for page in [this.Shade.Options, this.Shade.Scores] { page.List.Back.on("pressed", go_back); }
    let tabs = this.Shade.Options.List.Tabs;
    tabs.on("changed", || tabs.Controls.show_bindings());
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
    } else if input.just_pressed(ACTION_UI_CANCEL) && !this.Shade.Samples.visible {
        go_back();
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
    show(this.Shade.Samples);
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

fn show(page) {
    for other in this.Shade.children { other.visible = other == page; }
    page
}

fn show_options() {
    let tabs = show(this.Shade.Options).List.Tabs;
    tabs.Controls.show_bindings();
    tabs.grab_focus();
}

fn go_back() {
    let footer = this.Shade.Samples.List.Footer;
    let opener = if this.Shade.Options.visible { footer.Options } else { footer.Scores };
    show(this.Shade.Samples);
    opener.grab_focus();
}

fn show_hint() {
    this.Hint.visible = true;
    this.Hint.text = tr("menu.hint", #{ key: keys::named_in("{menu}") });
}
