let hp = 100;
let deaths = 0;

fn armour() { 1 }

fn hurt(damage) {
    this.hp -= max(damage - armour(), 0);
    if this.hp <= 0 { die(); }
}

fn die() {
    this.deaths += 1;
    this.hp = 100;
}
