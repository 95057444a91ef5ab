let rolls = [];
let rings = 0;

fn ready() {
    this.every(0.1, || {
        this.rings += 1;
        save.set("rings", this.rings);
        this.add("Node");
    });
}

fn update(dt) {
    this.rolls.push(random());
    this.position.x += input.strength(ACTION_UI_RIGHT);
}
