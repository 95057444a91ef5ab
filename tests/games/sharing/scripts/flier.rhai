extends "scripts/enemy";

export let max_hp = 10;
let height = hp + ARMOUR;

fn kind() { "flier" }

fn hurt(damage) { base::hurt(util::double(damage)); }
