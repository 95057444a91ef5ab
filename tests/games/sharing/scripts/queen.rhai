extends "scripts/flier";

fn ready() {
    base::ready();
    this.notes.push("crowned");
}

fn kind() { `queen ${base::kind()}` }

fn hurt(damage) { base::hurt(damage - 1); }

fn die() {
    this.notes.push("last words");
    await base::die();
}
