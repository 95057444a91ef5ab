// A gate, which blocks walkers, shots and light while it is locked.

fn lock(locked) {
    this.Shape.disabled = !locked;
    this.Gate.tween("scale.y", if locked { 1 } else { 0 }, 0.3, "bounce_out");
}
