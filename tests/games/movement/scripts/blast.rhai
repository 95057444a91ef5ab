// Counts what its area overlaps, in `ready` and in each `update`.
let counts = [];

fn ready() { this.counts.push(this.overlapping().len()); }
fn update(dt) { this.counts.push(this.overlapping().len()); }
