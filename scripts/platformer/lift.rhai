// A platform that goes to and fro. The engine carries whoever stands on it.

// The far end of its trip, in the world. Left at 0, 0 it stays where it is.
export let to = vec2(0, 0);
// How long one way takes, in seconds.
export let seconds = tunable(3.0, 0.5, 20);

let from = this.global_position;
let trips = 0.0;

fn update(dt) {
    if this.to == vec2(0, 0) { return; }
    this.trips += dt / this.seconds;
    // A cosine slows it at each end, which leaves time to step on and off.
    this.global_position = lerp(this.from, this.to, (1.0 - cos(this.trips * PI)) / 2.0);
}
