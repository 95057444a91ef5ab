// A crowd follows a flow field through rooms with doors and rubble. Its goal moves on by a cell twice a second.

const WARM_UP = 20;
const TICKS = 200;
const SIDE = 128;
const ROOM = 16;
const GOAL_TICKS = 30;

// How many walkers.
export let size = 5000;

let dice = 1;
let ticks = 0;
let flow = ();
let walkers = [];

fn roll(sides) {
    this.dice = this.dice * 48271 % 2147483647;
    this.dice % sides
}

// The row that the goal moves along has no rubble.
fn is_wall(x, y) {
    if x % ROOM == 0 { return y % ROOM / 2 != 1 + (x / ROOM + y / ROOM * 3) % 6; }
    if y % ROOM == 0 { return x % ROOM / 2 != 1 + (y / ROOM + x / ROOM * 5) % 6; }
    roll(10) == 0 && y != 72
}

fn ready() {
    let open = [];
    for y in 0..SIDE {
        for x in 0..SIDE {
            let center = this.Level.cell_center(vec2(x, y));
            this.Level.set_tile(center, 1, "Floor");
            if is_wall(x, y) { this.Level.set_tile(center, 2, "Walls"); } else { open.push(center); }
        }
    }
    for i in 0..this.size {
        this.walkers.push(this.instantiate("assets/scenes/walker.toml", #{ position: open[roll(open.len())] }));
    }
}

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        report();
    }
    if this.ticks % GOAL_TICKS == 0 {
        this.flow = this.Level.flow_toward(this.Level.cell_center(vec2(66 + this.ticks / GOAL_TICKS, 72)));
    }
    this.ticks += 1;
}

// How many walkers are in walls, and their mean distance from the goal along the way there, in cells.
fn report() {
    let in_walls = 0;
    let sum = 0.0;
    for walker in this.walkers {
        if this.Level.tile_at(walker.position, "Walls") != 0 { in_walls += 1; }
        let at = this.Level.cell_center(this.Level.cell_at(walker.position));
        for point in this.Level.find_path(at, this.flow.goal) {
            sum += at.distance_to(point) / 16.0;
            at = point;
        }
    }
    print(in_walls);
    print(sum / this.size);
}
