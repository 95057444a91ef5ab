// Makes a Light flicker.

// The share of its energy by which it wavers.
export let flicker = tunable(0.15, 0, 1);

let steady = this.energy;

fn update(dt) {
    this.energy = this.steady * (1.0 + this.flicker * sin(time.seconds * 9.0 + this.global_position.x) * sin(time.seconds * 5.3));
}
