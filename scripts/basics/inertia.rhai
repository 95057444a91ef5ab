// Keys change the velocity, and the velocity changes the position, so it drifts on when they are let go.

extends "scripts/basics/bay";

// What a held key adds to the velocity in each tick, in pixels a tick.
export let push = tunable(0.3, 0, 2);

// The share of its velocity that it keeps in each tick.
const KEPT = 0.95;

// In pixels a tick.
let velocity = vec2(0, 0);

fn update(dt) {
    this.velocity = (this.velocity + held() * this.push) * KEPT;

    let wanted = this.position + this.velocity;
    this.position = keep_inside(wanted);
    if this.position.x != wanted.x { this.velocity.x = 0; }
    if this.position.y != wanted.y { this.velocity.y = 0; }

    // It leans the way that it is going.
    this.rotation = this.velocity.x * 0.06;
}
