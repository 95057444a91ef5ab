const WARM_UP = 20;
const TICKS = 200;
const KINDS = ["scripts/queen.rhai", "scripts/flier.rhai", "scripts/empress.rhai"];

// How many enemies.
export let size = 10000;

let ticks = 0;

fn ready() {
    for i in 0..this.size { this.add("Node", #{ script: KINDS[i % 3] }); }
}

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        let sum = 0;
        for (node, i) in this.children { sum += (node.hp + node.deaths) * (1 + i % 7); }
        print(sum);
    }
    for (enemy, i) in this.children { enemy.hurt(3 + (i + this.ticks) % 5); }
    this.ticks += 1;
}
