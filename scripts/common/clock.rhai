// The seconds that are left after one more tick. Subtracting floats seldom ends on zero exactly, so less than
// half a tick counts as none.
fn count_down(seconds, dt) {
    if seconds - dt < dt / 2 { 0.0 } else { seconds - dt }
}
