// Paths among shapes that fill only part of a cell.

// Three pixels at the right of its cell.
const FENCE = 1;
const BLOCK = 3;
// A line along the right side of its cell.
const WIRE = 4;

fn empty_level() {
    scene.Level.free();
    scene.add("TileMap", #{ name: "Level", map: "assets/maps/fences.tmx" })
}

fn column(level, x, rows, tile) {
    for y in rows { level.set_tile(vec2(x, y) * 16 + vec2(8, 8), tile); }
}

// Gives the path, having cast a ray along each leg.
fn checked_path(level, from, to) {
    let path = level.find_path(from, to);
    let at = from;
    for point in path {
        assert(physics.ray(at, point) == (), `the path from ${from} to ${to} meets a wall after ${at}`);
        at = point;
    }
    path
}

fn test_a_path_starts_and_ends_beside_a_fence() {
    let level = empty_level();
    column(level, 3, 1..4, FENCE);
    let beside = vec2(54, 40);
    assert_eq(checked_path(level, vec2(24, 40), beside), [vec2(40, 40), beside]);
    assert_eq(checked_path(level, beside, vec2(24, 40)), [vec2(40, 40), vec2(24, 40)]);
    assert_eq(checked_path(level, beside, vec2(52, 22)), [vec2(52, 22)]);
    assert_eq(level.find_path(vec2(24, 40), vec2(61, 40)).pop(), vec2(61, 40));
    assert(checked_path(level, beside, vec2(72, 40)).len() > 4);
    assert(checked_path(level, vec2(72, 40), beside).len() > 4);
    assert_eq(level.find_path(vec2(24, 40), vec2(62, 40)), []);
}

fn test_a_line_between_two_cells_is_a_wall_that_takes_no_room() {
    let level = empty_level();
    for x in [6, 7] { column(level, x, 0..10, WIRE); }
    assert_eq(level.find_path(vec2(120, 8), vec2(136, 8)), []);
    assert_eq(checked_path(level, vec2(120, 8), vec2(120, 152)).len(), 9);
    column(level, 7, [9], 0);
    assert_eq(checked_path(level, vec2(120, 8), vec2(136, 8)).len(), 19);
}

fn test_a_path_follows_a_lane_beside_a_fence_to_and_from_its_ends() {
    let level = empty_level();
    column(level, 2, 0..8, BLOCK);
    column(level, 3, 0..8, FENCE);
    let deep = vec2(52, 10);
    assert_eq(checked_path(level, vec2(150, 10), deep).pop(), deep);
    assert_eq(checked_path(level, deep, vec2(150, 10)).pop(), vec2(152, 8));
    assert_eq(checked_path(level, vec2(52, 70), deep).len(), 4);
    assert_eq(checked_path(level, deep, vec2(52, 70)).len(), 4);
}

fn test_no_leg_of_any_path_crosses_a_wall() {
    let level = ();
    let found = 0;
    for round in 0..24 {
        level = empty_level();
        for count in 0..10 + round * 2 {
            let flips = random_int(0, 7) << 29;
            level.set_tile(vec2(random(), random()) * 160, random_int(1, 8) + flips);
        }
        if round % 3 == 0 {
            level.rotation = random_range(0, 6);
            level.scale = vec2(-1.5, 0.75);
        }
        for trial in 0..40 {
            let from = vec2(random(), random()) * 160;
            let to = if trial % 2 == 0 { vec2(random(), random()) * 160 } else { from + from_angle(trial) * 12 };
            let ends = [from, to].map(|point| (point * level.scale).rotated(level.rotation));
            let path = checked_path(level, ends[0], ends[1]);
            if !path.is_empty() {
                found += 1;
                assert_eq(physics.ray(path[-1], ends[1]), ());
                assert(path[-1].distance_to(ends[1]) < 14);
            }
        }
        step(1);
    }
    assert(found > 500, `only ${found} paths`);
}
