const WARM_UP = 20;
const TICKS = 200;
const AFTERWARDS = 30;
const CELL = 64.0;
const GIANT = 1000000.0;

// How many movers.
export let size = 2000;
// Whether movers block each other.
export let crowded = false;
// Whether the field also has ten specks for each mover, and four huge walls.
export let mixed = false;

let ticks = 0;
let walkers = [];

fn ready() {
    let side = sqrt(this.size).ceiling().to_int();
    let mask = if this.crowded { ["default", "movers"] } else { ["default"] };
    for i in 0..this.size {
        let row = i / side;
        let position = (vec2(i % side, row) + vec2(0.5, 0.5)) * CELL;
        let walker = this.instantiate("assets/scenes/walker.toml", #{ position: position, clock: i * 0.1, mask: mask });
        this.walkers.push(walker);
    }
    for y in 0..=side {
        for x in 0..=side { add_wall(vec2(x, y) * CELL, vec2(24, 24)); }
    }
    let span = side * CELL;
    for edge in [-16.0, span + 16.0] {
        add_wall(vec2(span / 2.0, edge), vec2(span + 64.0, 32));
        add_wall(vec2(edge, span / 2.0), vec2(32, span + 64.0));
    }
    if this.mixed { add_specks_and_giants(side); }
}

// The specks lie just inside the pillars and the giants beyond the edges. So the movers take the
// same paths as without them, and all extra time is that of the search.
fn add_specks_and_giants(side) {
    for i in 0..this.size * 10 {
        let pillar = i / 10;
        let row = pillar / side;
        add_wall(vec2(pillar % side, row) * CELL + vec2(10, 0).rotated(i * TAU / 10.0), vec2(2, 2));
    }
    let centre = vec2(0.5, 0.5) * side * CELL;
    for way in [vec2(1, 0), vec2(-1, 0), vec2(0, 1), vec2(0, -1)] {
        add_wall(centre + way * (centre.x + 16.0 + GIANT / 2.0), vec2(GIANT, GIANT));
    }
}

fn add_wall(centre, extent) {
    let wall = this.add("StaticBody", #{ position: centre });
    wall.add("CollisionShape", #{ shape: "rectangle", size: extent });
}

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        report();
    }
    if this.ticks == WARM_UP + TICKS + AFTERWARDS { report(); }
    this.ticks += 1;
}

fn report() {
    for walker in this.walkers { print(`${walker.position.x} ${walker.position.y}`); }
}
