// What a player's hands do, for the samples' tests.

fn tap(binding) {
    press(binding);
    release(binding);
    step(1);
}

fn taps(bindings) {
    for binding in bindings { tap(binding); }
}

fn click(control) {
    point_at(control.global_position + control.size / 2.0);
    tap("mouse:left");
}

// Holds the one of two keys that closes the gap, or neither if it is within the slack.
fn steer(gap, slack, negative, positive) {
    if gap < -slack { press(negative); } else { release(negative); }
    if gap > slack { press(positive); } else { release(positive); }
}
