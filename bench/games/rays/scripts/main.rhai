// Rays that turn like lighthouse beams, in a field of pillars.

const WARM_UP = 20;
const TICKS = 200;
const CELL = 64.0;
const REACH = 400.0;

// How many rays in each tick.
export let size = 2000;

let ticks = 0;
let side = sqrt(size).ceiling().to_int();
let distances = [];

fn ready() {
    for y in 0..=this.side {
        for x in 0..=this.side {
            let pillar = this.add("StaticBody", #{ position: vec2(x, y) * CELL });
            pillar.add("CollisionShape", #{ shape: "rectangle", size: vec2(24, 24) });
        }
    }
    this.distances.pad(this.size, 0.0);
}

fn origin(i) {
    let row = i / this.side;
    vec2(i % this.side + 0.5, row + 0.5) * CELL
}

fn reach(i, ticks) { vec2(REACH, 0).rotated(i * 0.1 + ticks * 0.02) }

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        for (distance, i) in this.distances {
            let from = origin(i);
            let to = from + reach(i, this.ticks - 1);
            print(`${from.x} ${from.y} ${to.x} ${to.y} ${distance}`);
        }
    }
    for i in 0..this.size {
        let from = origin(i);
        let hit = physics.ray(from, from + reach(i, this.ticks));
        this.distances[i] = if hit == () { REACH } else { hit.distance };
    }
    this.ticks += 1;
}
