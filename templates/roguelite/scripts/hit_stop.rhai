// Freezes the game for an instant, from a node that ignores the time scale so that it can end the freeze.

let seconds_left = 0.0;

fn freeze(seconds) {
    this.seconds_left = max(this.seconds_left, seconds);
}

fn update(dt) {
    time.scale = if this.seconds_left > 0 { 0 } else { 1 };
    this.seconds_left -= dt;
}

// The time scale outlasts the scene.
fn freed() { time.scale = 1; }
