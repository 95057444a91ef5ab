const SPEED = 120.0;

// The direction that it goes in, as an angle.
export let clock = 0.0;

let entries = 0;
let exits = 0;

fn ready() {
    this.on("entered", || this.entries += 1);
    this.on("exited", || this.exits += 1);
}

fn update(dt) {
    this.clock += dt * 2.0;
    this.position += vec2(cos(this.clock), sin(this.clock)) * SPEED * dt;
}
