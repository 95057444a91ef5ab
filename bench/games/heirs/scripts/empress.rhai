extends "scripts/queen";

fn armour() { base::armour() + 1 }

fn hurt(damage) { base::hurt(damage - 1); }

fn die() {
    base::die();
    this.hp += 50;
}
