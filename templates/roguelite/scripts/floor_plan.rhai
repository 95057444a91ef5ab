// Decides each room's `spot` on a grid of rooms, and where its walls are.

// In cells, and odd so that a doorway has a middle.
const ROOM_CELLS = vec2(29, 17);
const HALF = vec2(14, 8);
const WALL_CELLS = 2;
const SIDES = [vec2(1, 0), vec2(0, 1), vec2(-1, 0), vec2(0, -1)];

// Gives a map from each spot to the kind of room there.
fn generate(fights) {
    let plan = #{};
    plan[vec2(0, 0)] = "start";
    for i in 0..fights { plan[random_item(free_spots(plan))] = "fight"; }
    plan[free_spots(plan).max_by(|spot| spot.length())] = "boss";
    plan[random_item(free_spots(plan))] = "shop";
    plan
}

// A new room touches only one other, and never the boss's, so that the floor branches like a tree.
fn free_spots(plan) {
    let spots = [];
    for spot in plan.keys() {
        if plan[spot] == "boss" { continue; }
        for side in SIDES {
            let next = spot + side;
            if next !in plan && exits(plan, next).len() == 1 { spots.push(next); }
        }
    }
    spots
}

fn exits(plan, spot) {
    SIDES.filter(|side| (spot + side) in plan)
}

// These three places have lanes between them, so pillars can never shut off a door or a corner.
fn pillars() {
    let cells = [];
    for corner in shuffled([vec2(2, 2), vec2(5, 3), vec2(9, 2)]).extract(0, random_int(1, 3)) {
        for x in 0..random_int(1, 2) {
            for y in 0..random_int(1, 2) { cells.push(corner + vec2(x, y)); }
        }
    }
    cells
}

// `offset` counts from the room's middle, and `abs` mirrors the pillars into all four quarters.
fn is_wall(offset, exits, pillars) {
    let to_edge = HALF - offset.abs();
    if min(to_edge.x, to_edge.y) >= WALL_CELLS { return offset.abs() in pillars; }
    let in_doorway = exits.some(|side| offset.dot(side) > 1 && abs(offset.cross(side)) <= 1);
    !in_doorway
}
