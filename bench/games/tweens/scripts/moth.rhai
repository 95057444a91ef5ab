// It flits and fades, with two new tweens each time that the last have finished.

// For one flight.
export let seconds = 1.0;

let flights = 0;

fn ready() { flit(); }

fn flit() {
    this.flights += 1;
    this.tween("tint.a", this.flights % 2, this.seconds);
    let to = this.position + vec2(100, this.flights % 3 * 50);
    this.tween("position", to, this.seconds, "sine_in_out").on("finished", flit);
}
