// Autotiles a square of cells with a few holes in it, and reads the tiles back.

// The side of the square.
export let size = 256;

let noise = 12345;

fn roll(sides) {
    this.noise = this.noise * 48271 % 2147483647;
    this.noise % sides
}

fn ready() {
    let level = this.Level;
    print("start");
    let cells = [];
    for y in 0..this.size {
        for x in 0..this.size {
            if roll(8) != 0 { cells.push(vec2(x, y)); }
        }
    }
    level.set_terrain(cells, "Rock");
    let sum = 0;
    for cell in level.used_cells() { sum += level.tile_at(level.cell_center(cell)) * (1 + to_int(cell.x) % 7); }
    print("end");
    print(sum);
}
