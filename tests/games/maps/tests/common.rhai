// Helpers for the tests of generated and slanted maps.

fn new_level(properties) {
    if scene.has("Level") { scene.Level.free(); }
    scene.add("TileMap", #{ name: "Level" } + properties)
}

fn block(x, y, width, height) {
    let cells = [];
    for row in y..y + height {
        for column in x..x + width { cells.push(vec2(column, row)); }
    }
    cells
}

fn fill(level, cells, tile) {
    for cell in cells { level.set_tile(level.cell_center(cell), tile); }
}

fn assert_fails(work, cause) {
    let message = "nothing";
    try { work.call(); } catch (error) { message = `${error}`; }
    assert(cause in message, `expected "${cause}", but got ${message}`);
}

fn length(from, path) {
    let sum = 0.0;
    for point in path {
        sum += from.distance_to(point);
        from = point;
    }
    sum
}

// Checks every pixel of the way with a circle.
fn assert_clear(from, path, radius) {
    for point in path {
        assert(physics.ray(from, point) == (), `a wall is between ${from} and ${point}`);
        while radius > 0 && from != point {
            from = from.move_toward(point, 1.0);
            assert(physics.overlap_circle(from, radius - 0.05).is_empty(), `a wall is near ${from}`);
        }
        from = point;
    }
}

// Follows a flow field in steps of a pixel or two, and gives the points that it has passed.
fn follow(flow, from) {
    let path = [];
    while from.distance_to(flow.goal) > 2 && path.len() < 2000 {
        let direction = flow.direction_at(from);
        if direction == vec2(0, 0) { return []; }
        from += direction * 1.5;
        path.push(from);
    }
    assert(path.len() < 2000, `it is stuck at ${from}`);
    path
}
