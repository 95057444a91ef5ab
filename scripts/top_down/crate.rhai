// The hero cannot pull, so a crate that is left against a wall hops back to where it started.

// A wall is too near if it reaches into this box round the crate: the hero could not get in between.
const ROOM_NEEDED = vec2(100, 94);

let home = this.position;

fn ready() {
    loop {
        let before = this.position;
        await 1.5;
        if this.position.distance_to(before) < 1.0 && this.position.distance_to(this.home) >= 1.0 { rescue(); }
    }
}

fn rescue() {
    let near = physics.overlap_rectangle(this.global_position, ROOM_NEEDED);
    let is_on_plate = near.some(|node| node.in_group("plates") && node.is_down);
    if this.parent in near && !is_on_plate {
        scene.puff(this.global_position, "#d09040");
        this.teleport(this.home);
        scene.puff(this.global_position, "#d09040");
    }
}
