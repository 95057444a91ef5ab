// The rules of the level: what hurts, where the hero comes back, the score and the ending.

import "scripts/common/keys" as keys;

// How long the hero is gone after being hurt, in seconds.
export let respawn_time = tunable(0.6, 0.1, 3);

let respawn_at = this.Player.position;
let spark_total = group("sparks").len();
let sparks = 0;
let falls = 0;
let seconds = 0.0;
let has_won = false;

fn ready() {
    this.Player.Camera.limits = this.Level.bounds;
    // The map's only areas are its spikes.
    this.Level.on("entered", hurt);
    this.Player.on("crushed", hurt);
    audio.music("assets/platformer/music.ogg", #{ volume: 0.6, fade: 1.0 });
    show_score();
}

fn freed() { audio.stop_music(0.5); }

fn update(dt) {
    if this.has_won { return; }
    this.seconds += dt;
    let bounds = this.Level.bounds;
    if this.Player.position.y > bounds[1] + bounds[3] { hurt(); }
    show_score();
}

fn hurt() {
    let hero = this.Player;
    if !hero.in_control { return; }
    this.falls += 1;
    hero.in_control = false;
    hero.visible = false;
    hero.velocity = vec2(0, 0);
    this.Puff.teleport(hero.position);
    this.Puff.burst(24);
    hero.Camera.shake(8, 0.3);
    input.rumble(0.6, 0.6, 0.2);
    audio.play("assets/platformer/hurt.wav");
    await this.tween("Hud.Fade.tint.a", 1, this.respawn_time, "quart_in");

    hero.teleport(this.respawn_at);
    hero.Camera.recentre();
    hero.velocity = vec2(0, 0);
    hero.in_control = true;
    hero.visible = true;
    this.tween("Hud.Fade.tint.a", 0, 0.25);
}

fn win() {
    this.has_won = true;
    this.Player.in_control = false;
    this.Player.Sprite.is_cheering = true;
    let lines = this.Hud.Ending.Lines;
    lines.Score.text = `Time ${clock()}     Sparks ${this.sparks} / ${this.spark_total}     Falls ${this.falls}`;
    lines.Again.text = keys::named_in("Press {jump} to play again");
    await 1.2;
    this.Hud.Ending.visible = true;
    this.tween("Hud.Ending.tint.a", 1, 0.4);
    await || input.just_pressed(ACTION_JUMP);
    restart_scene();
}

fn show_score() {
    this.Hud.Sparks.text = `${this.sparks} / ${this.spark_total}`;
    this.Hud.Clock.text = clock();
}

fn show_hint(hint) {
    this.Hud.Hint.say(hint);
    this.tween("Hud.Hint.tint.a", 1, 0.2);
}

fn hide_hint() { this.tween("Hud.Hint.tint.a", 0, 0.6, "quad_in"); }

// The time so far, as 1:05.
fn clock() {
    let whole = to_int(this.seconds);
    `${whole / 60}:${whole % 60 / 10}${whole % 10}`
}
