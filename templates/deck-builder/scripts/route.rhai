// Lays out the branching map. A room has a `kind`, a `pack` of enemies, and `exits` to the next floor's lanes.

fn generate(plans) {
    let floors = [];
    for (plan, floor) in plans {
        let is_last = floor == plans.len() - 1;
        let kinds = [];
        kinds.pad(plan.rests, "rest");
        kinds.pad(plan.rooms, if is_last { "boss" } else { "fight" });

        let rooms = [];
        for (kind, lane) in shuffled(kinds) {
            let exits = if is_last { [] } else { exits_from(lane, plan.rooms, plans[floor + 1].rooms) };
            rooms.push(#{ kind: kind, pack: random_item(plan.packs), exits: exits });
        }
        floors.push(rooms);
    }
    floors
}

// Each floor's rooms share out the same height, and a room leads to those that it overlaps, so no two paths cross.
fn exits_from(lane, lanes, next_lanes) {
    let exits = [];
    for next in 0..next_lanes {
        if next * lanes < (lane + 1) * next_lanes && (next + 1) * lanes > lane * next_lanes { exits.push(next); }
    }
    exits
}
