// The first level: the door opens when every plate is down, and leads to the vault.

// The hint that the level starts with.
export let goal = "Push both crates onto the plates. Dash into slimes with {dash}";
// Where the hero arrives in the vault.
export let arrival = vec2(720, 780);

fn ready() {
    for plate in group("plates") { plate.on("changed", try_door); }
    this.Door.on("entered", leave);
}

fn try_door() {
    if !this.Door.is_open && group("plates").all(|plate| plate.is_down) {
        this.Door.open();
        scene.Hud.say("The door is open");
    }
}

fn leave() {
    this.Door.Threshold.disabled = true;
    let start = this.arrival;
    scene.Hud.blink(|| scene.enter("assets/scenes/top_down/vault.toml", start));
}
