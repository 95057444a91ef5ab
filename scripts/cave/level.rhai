// Digs a cave by a random walk, which leaves all of it connected, and then fills it.

// The hint that the level starts with.
export let goal = "Find every gem. Dash into slimes with {dash}";
// How many cells are dug.
export let size = tunable(220, 40, 600);
export let gems = tunable(8, 1, 15);
export let slimes = tunable(6, 0, 15);

// The digger stays within this many cells of the start, across and down.
const REACH = vec2(18, 12);
// Cells of rock beyond that.
const BORDER = 3;
const DIRECTIONS = [vec2(1, 0), vec2(0, 1), vec2(-1, 0), vec2(0, -1)];

fn ready() {
    let rock = [];
    let half = REACH + vec2(BORDER, BORDER);
    for y in to_int(-half.y)..=to_int(half.y) {
        for x in to_int(-half.x)..=to_int(half.x) { rock.push(vec2(x, y)); }
    }
    let floor = dig();
    this.set_terrain(rock, "Rock");
    this.set_terrain(floor, "Floor");

    // Nothing is put in the half that is nearest to the hero.
    floor.sort(|a, b| to_int(a.length_squared() - b.length_squared()));
    let places = shuffled(floor.extract(floor.len() / 2));
    for i in 0..this.gems { place("assets/scenes/top_down/gem.toml", places.pop()); }
    for i in 0..min(this.slimes, places.len()) { place("assets/scenes/cave/slime.toml", places.pop()); }
}

fn dig() {
    let cells = [vec2(0, 0)];
    let at = cells[0];
    while cells.len() < this.size {
        // Straight runs make passages, and not only one wide hall.
        let direction = random_item(DIRECTIONS);
        for step in 0..random_int(1, 6) {
            let next = at + direction;
            if abs(next.x) > REACH.x || abs(next.y) > REACH.y { break; }
            at = next;
            if at !in cells { cells.push(at); }
        }
    }
    cells
}

fn place(file, cell) { this.instantiate(file, #{ position: this.cell_center(cell) }); }
