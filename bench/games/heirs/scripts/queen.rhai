extends "scripts/flier";

let rage = 0;

fn armour() { base::armour() + this.rage % 3 }

fn hurt(damage) {
    this.rage += 1;
    base::hurt(damage);
}
