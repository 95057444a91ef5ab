extends "scripts/enemy";

fn hurt(damage) { base::hurt(damage * 2); }
