// What the hero and the enemies share: health, statuses, and the rules of effects.

import "scripts/wording" as wording;

const EFFECTS = data("assets/data/effects.toml");

// Its key in the texts and, for an enemy, in the file of enemies.
export let id = "hero";

let health = 1;
let max_health = 1;
// The points of each status that it has.
let statuses = #{};

fn ready() { this.Motion.on("finished", || this.Motion.play("idle")); }

fn update(dt) {
    this.Health.max = this.max_health;
    this.Health.value = lerp(this.Health.value, this.health, 1 - exp(-12 * dt));
    this.Health.text = `${this.health} / ${this.max_health}`;
    let lines = summary() + wording::glossary(this.statuses.keys());
    this.tooltip = if this.health > 0 { lines.join("\n") } else { "" };
}

// The first lines of its tooltip.
fn summary() { ["[b]" + tr(`fighter.${this.id}`) + "[/b]"] }

fn points(status) { this.statuses[status] ?? 0 }

fn add_status(status, amount) {
    this.statuses[status] = points(status) + amount;
    if points(status) <= 0 { this.statuses.remove(status); }
    for badge in this.Statuses.children { badge.free(); }
    for kind in this.statuses.keys() {
        this.Statuses.instantiate("assets/scenes/fight/badge.toml").display(kind, points(kind));
    }
}

// Carries out one effect of a card or of an enemy's move.
fn perform(effect, targets) {
    if effect.kind == "damage" {
        for blow in 0..(effect.times ?? 1) { await strike(effect.amount, targets); }
        return;
    }
    let receivers = if "own" in EFFECTS[effect.kind] { [this] } else { targets };
    for fighter in receivers { fighter.receive(effect); }
    audio.play(if effect.kind == "block" { "assets/sounds/block.wav" } else { "assets/sounds/spell.wav" });
    await 0.15;
}

fn receive(effect) {
    add_status(effect.kind, effect.amount);
    this.Body.flash = color("#ffe9a0a0");
    this.Body.tween("flash.a", 0, 0.3);
}

fn strike(amount, targets) {
    let home = this.Body.position.x;
    let forward = sign(targets[0].global_position.x - this.global_position.x);
    await this.Body.tween("position.x", home + forward * 50, 0.08, "quad_in");
    for target in targets { target.take_blow(damage_to(target, amount)); }
    await this.Body.tween("position.x", home, 0.14, "quad_out");
}

fn damage_to(target, amount) {
    let damage = amount + points("might");
    if points("weak") > 0 { damage = damage * 3 / 4; }
    if target.points("exposed") > 0 { damage = damage * 3 / 2; }
    damage
}

fn take_blow(damage) {
    let blocked = min(damage, points("block"));
    add_status("block", -blocked);
    if blocked < damage { hurt(damage - blocked); } else { audio.play("assets/sounds/block.wav"); }
}

fn hurt(damage) {
    if this.health == 0 { return; }
    this.health = max(this.health - damage, 0);
    audio.play("assets/sounds/hit.wav", #{ pitch: random_range(0.9, 1.1) });
    this.Motion.play("hurt");
    this.Sparks.burst(14);
    say(`-${damage}`);
    if this.health == 0 {
        this.Body.tween("uniforms.amount", 1, 0.6);
        this.sequence([0.5, this.tween("tint.a", 0, 0.3)]);
        this.disabled = true;
    }
}

fn say(text) {
    let label = this.add("Label", #{ text: text, style: "heading", font_size: 26, anchor: "center", wrap: false });
    label.tween("position.y", -80, 0.8, "quad_out");
    await label.tween("tint.a", 0, 0.8, "quart_in");
    label.free();
}

fn begin_turn() { add_status("block", -points("block")); }

fn end_turn() {
    if points("burn") > 0 { hurt(points("burn")); }
    for status in this.statuses.keys() {
        if "fades" in EFFECTS[status] { add_status(status, -1); }
    }
}
