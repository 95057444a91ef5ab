// The simplest movement: the same distance in every tick, on each axis.

extends "scripts/basics/bay";

// In pixels a tick.
export let speed = tunable(4.0, 0, 20);

fn update(dt) {
    let held = held();
    this.position = keep_inside(this.position + held * this.speed);

    // The picture faces up, which is a quarter of a turn before angle 0.
    if held != vec2(0, 0) { this.rotation = held.angle() + PI / 2; }
}
