// Plays the template from its title to a second floor: it visits each room, and clears it.

fn ready() {
    this.runs_when_paused = true;
    play();
}

fn play() {
    await 0.5;
    await Run.begin();
    await 0.5;
    for room in scene.Rooms.children {
        scene.Actors.Player.teleport(room.position + vec2(0, 60));
        for blow in 0..4 {
            Run.hearts = Run.max_hearts;
            await 0.5;
            for enemy in group("enemies") { enemy.hurt(enemy.full_health * 0.3, vec2(1, 0)); }
        }
        for enemy in group("enemies") { enemy.hurt(1000, vec2(1, 0)); }
    }
    await 0.5;
    await Run.descend();
    await 1;
    if Run.depth == 2 && Run.score > 0 { quit(); }
}
