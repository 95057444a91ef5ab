// The pause menu.

fn ready() {
    this.Menu.Resume.on("pressed", || set_paused(false));
    this.Menu.Title.on("pressed", || Curtain.go_to("assets/scenes/ui/title.toml"));
}

fn update(dt) {
    // The curtain pauses the game too, and that pause is not ours to end.
    if input.just_pressed(ACTION_PAUSE) && !Curtain.visible { set_paused(!time.paused); }
}

fn set_paused(paused) {
    time.paused = paused;
    this.visible = paused;
    if paused { this.Menu.Resume.grab_focus(); }
}
