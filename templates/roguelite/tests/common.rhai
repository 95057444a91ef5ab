// What the other tests share.

// Starts a floor, and puts the player in the first room that runs that script.
fn enter(script) {
    load_scene("assets/scenes/dungeon.toml");
    let room = scene.Rooms.children.find(|room| room.script == script);
    scene.Actors.Player.teleport(room.position + vec2(0, 60));
    step(2);
    room
}

// So many hearts that a test need not dodge.
fn make_tough() {
    Run.max_hearts = 100;
    Run.hearts = 100;
}

fn is_locked(room) { room.Doors.children.all(|door| !door.Shape.disabled) }

fn tap(key) {
    press(key);
    release(key);
    step(2);
}
