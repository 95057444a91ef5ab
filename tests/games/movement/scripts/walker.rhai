const GRAVITY = 1200.0;

export let across = 0.0;

// For tests with too many walkers to look at each in each tick.
let ticks_in_air = 0;
let ticks_on_wall = 0;

fn update(dt) {
    this.velocity = vec2(this.across, this.velocity.y + GRAVITY * dt);
    this.move_and_slide();
    if !this.on_floor { this.ticks_in_air += 1; }
    if this.on_wall { this.ticks_on_wall += 1; }
}
