// Holds the game until the player is ready again. Its scene gives it `runs_when_paused`, so its button works.

fn ready() { this.List.Resume.on("pressed", close); }

fn open() {
    time.paused = true;
    this.visible = true;
    this.List.Resume.grab_focus();
}

fn close() {
    time.paused = false;
    this.visible = false;
}

// A pause would outlast the scene, and hold the next one.
fn freed() {
    if this.visible { time.paused = false; }
}
