// A fight against the boss, which leaves the stairs behind.
extends "scripts/rooms/fight";

fn fill() {
    let boss = scene.Actors.instantiate("assets/scenes/enemies/boss.toml", #{ position: this.position });
    scene.Hud.show_boss(boss);
}

fn reward() {
    base::reward();
    let stairs = this.instantiate("assets/scenes/stairs.toml", #{ position: vec2(0, -64) });
    // The delay gives a player who stands there the time to step off and gather the coins.
    await stairs.tween("scale", vec2(1, 1), 1.5, "elastic_out");
    await || !stairs.overlapping().is_empty();
    Run.descend();
}
