import "scripts/util" as util;

const ARMOUR = 1;

export let max_hp = tunable(3, 1, 50);
export let speed = 1.0;
let hp = max_hp;
let notes = [];

fn ready() { this.notes.push(`ready as ${kind()}`); }

fn update(dt) { this.position.x += this.speed; }

fn kind() { "enemy" }

fn hurt(damage) {
    this.hp -= damage - ARMOUR;
    if this.hp <= 0 { this.die(); }
}

fn die() {
    await 0.1;
    this.free();
}
