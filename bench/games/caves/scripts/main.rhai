// Cells on a side of the cave.
export let size = 160;

let noise = 12345;

fn update(dt) {
    print("start");
    let checksum = caves(this.size);
    print("end");
    print(checksum);
}

fn roll(sides) {
    this.noise = (this.noise * 1103515245 + 12345) % 2147483648;
    this.noise / 65536 % sides
}

fn is_rock(grid, x, y) {
    x < 0 || y < 0 || y >= grid.len() || x >= grid[y].len() || grid[y][x]
}

fn rock_around(grid, x, y) {
    let count = 0;
    for dy in -1..=1 {
        for dx in -1..=1 {
            if is_rock(grid, x + dx, y + dy) { count += 1; }
        }
    }
    count
}

fn smoothed(grid) {
    let next = [];
    for y in 0..grid.len() {
        let row = [];
        for x in 0..grid[y].len() { row.push(rock_around(grid, x, y) >= 5); }
        next.push(row);
    }
    next
}

// Grows a cave out of noise with a cellular automaton, and sums up where its rock is.
fn caves(side) {
    let grid = [];
    for y in 0..side {
        let row = [];
        for x in 0..side { row.push(roll(100) < 45); }
        grid.push(row);
    }
    for pass in 0..6 { grid = smoothed(grid); }
    let sum = 0;
    for (row, y) in grid {
        for (rock, x) in row {
            if rock { sum += x + 2 * y; }
        }
    }
    sum
}
