// Locks the player in until every enemy is dead.
extends "scripts/rooms/room";

// How far from the middle an enemy may appear, in cells.
const REACH = vec2(11, 5);
const SAFE_DISTANCE = 110;

// One that is listed twice comes twice as often.
export let enemies = [file("")];

fn visit() {
    lock_doors(true);
    await fill();
    await || group("enemies").is_empty();
    lock_doors(false);
    reward();
}

fn fill() {
    for i in 0..random_int(3, 4) + Run.depth {
        scene.Actors.instantiate(random_item(this.enemies), #{ position: free_place() });
        await 0.1;
    }
}

fn reward() {
    effects::sound("assets/sounds/chime.wav");
    Run.add_score(50);
}

fn free_place() {
    loop {
        let offset = vec2(random_range(-1, 1), random_range(-1, 1)) * REACH;
        let place = this.position + offset.round() * scene.Map.tile_size;
        let is_open = scene.Map.tile_at(place, "Walls") == 0;
        if is_open && place.distance_to(scene.Actors.Player.position) > SAFE_DISTANCE { return place; }
    }
}
