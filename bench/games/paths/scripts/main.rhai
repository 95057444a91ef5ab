// Shortest ways between random cells, through rooms with doors and rubble.

const SIDE = 128;
const ROOM = 16;
const CELL = 16.0;

// How many paths.
export let size = 1000;

let dice = 1;

fn roll(sides) {
    this.dice = this.dice * 48271 % 2147483647;
    this.dice % sides
}

fn is_wall(x, y) {
    if x % ROOM == 0 { return y % ROOM / 2 != 1 + (x / ROOM + y / ROOM * 3) % 6; }
    if y % ROOM == 0 { return x % ROOM / 2 != 1 + (y / ROOM + x / ROOM * 5) % 6; }
    roll(10) == 0
}

fn ready() {
    let open = [];
    for y in 0..SIDE {
        for x in 0..SIDE {
            let centre = vec2(x + 0.5, y + 0.5) * CELL;
            if is_wall(x, y) { this.Level.set_tile(centre, 2, "Walls"); } else { open.push(centre); }
        }
    }
    print("start");
    let steps = 0;
    for i in 0..this.size {
        let from = open[roll(open.len())];
        let to = open[roll(open.len())];
        if from != to { steps += this.Level.find_path(from, to).len(); }
    }
    print("end");
    print(steps);
}
