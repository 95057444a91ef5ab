// How many routes are found.
export let size = 40;

const SIDE = 96;
const DIRECTIONS = [vec2(1, 0), vec2(-1, 0), vec2(0, 1), vec2(0, -1)];

let noise = 12345;
// A binary heap, with the least priority first.
let open = [];

fn update(dt) {
    print("start");
    let checksum = search(this.size);
    print("end");
    print(checksum);
}

fn roll(sides) {
    this.noise = this.noise * 48271 % 2147483647;
    this.noise % sides
}

fn enqueue(entry) {
    let at = this.open.len();
    this.open.push(entry);
    while at > 0 {
        let parent = (at - 1) / 2;
        if this.open[parent].priority <= entry.priority { break; }
        this.open[at] = this.open[parent];
        at = parent;
    }
    this.open[at] = entry;
}

fn dequeue() {
    let first = this.open[0];
    let last = this.open.pop();
    let count = this.open.len();
    if count == 0 { return first; }
    let at = 0;
    while 2 * at + 1 < count {
        let child = 2 * at + 1;
        if child + 1 < count && this.open[child + 1].priority < this.open[child].priority { child += 1; }
        if last.priority <= this.open[child].priority { break; }
        this.open[at] = this.open[child];
        at = child;
    }
    this.open[at] = last;
    first
}

// The cost of the cheapest route, plus the number of cells that were reached.
fn route(tolls, start, goal) {
    let best = #{};
    best[start] = 0;
    this.open.clear();
    enqueue(#{ cell: start, cost: 0, priority: 0 });
    loop {
        let entry = dequeue();
        let cell = entry.cell;
        if cell == goal { return entry.cost + best.len(); }
        if entry.cost > best[cell] { continue; }
        for direction in DIRECTIONS {
            let next = cell + direction;
            if next.x < 0 || next.y < 0 || next.x >= SIDE || next.y >= SIDE { continue; }
            let cost = entry.cost + tolls[to_int(next.y) * SIDE + to_int(next.x)];
            if next in best && best[next] <= cost { continue; }
            best[next] = cost;
            let left = (goal - next).abs();
            enqueue(#{ cell: next, cost: cost, priority: cost + to_int(left.x + left.y) });
        }
    }
}

// A* between random cells of rough ground.
fn search(routes) {
    let tolls = [];
    for i in 0..SIDE * SIDE { tolls.push(1 + roll(5)); }
    let sum = 0;
    for i in 0..routes {
        let start = vec2(roll(SIDE), roll(SIDE));
        let goal = vec2(roll(SIDE), roll(SIDE));
        sum += route(tolls, start, goal);
    }
    sum
}
