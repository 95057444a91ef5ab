export let clock = 0.0;

let home = this.position;

fn ready() { this.teleport(place()); }

fn update(dt) {
    this.clock += dt * 2.0;
    this.position = place();
}

fn place() { this.home + vec2(cos(this.clock) * 24.0, sin(this.clock) * 8.0) }
