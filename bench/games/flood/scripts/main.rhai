// Cells on a side of the maze.
export let size = 512;

fn update(dt) {
    print("start");
    let checksum = flood(this.size);
    print("end");
    print(checksum);
}

// The sum of every open cell's distance from the corner.
fn flood(side) {
    let distance = [];
    distance.pad(side * side, -1);
    distance[0] = 0;
    let queue = [0];
    let head = 0;
    let sum = 0;
    while head < queue.len() {
        let at = queue[head];
        head += 1;
        sum += distance[at];
        for k in 0..4 {
            let dx = if k == 0 { 1 } else if k == 1 { -1 } else { 0 };
            let dy = if k == 2 { 1 } else if k == 3 { -1 } else { 0 };
            let x = at % side + dx;
            let y = at / side + dy;
            if x < 0 || y < 0 || x >= side || y >= side || (x % 4 == 2 && y % 8 != 0) { continue; }
            let next = y * side + x;
            if distance[next] < 0 {
                distance[next] = distance[at] + 1;
                queue.push(next);
            }
        }
    }
    sum
}
