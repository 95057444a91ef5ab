// The first level: the door opens when every plate is down, and leads to the vault.

// The hint that the level starts with.
export let goal = "Push both crates onto the plates. Dash into slimes with {dash}";
// Where the hero arrives in the vault.
export let arrival = vec2(720, 780);

fn ready() {
    await || group("plates").all(|plate| plate.is_down);
    this.Door.open();
    scene.Hud.say("The door is open");
    await this.Door.signal("entered");
    await scene.Hud.Curtain.tween("tint.a", 1, 0.25);
    scene.enter("assets/scenes/top_down/vault.toml", this.arrival);
}
