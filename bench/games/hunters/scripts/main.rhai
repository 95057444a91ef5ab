const WARM_UP = 20;
const TICKS = 200;

// How many hunters.
export let size = 2000;

let ticks = 0;
let hits = 0;

fn ready() {
    for i in 0..this.size {
        let row = i / 50;
        let hunter = this.add("Node", #{ script: "scripts/hunter.rhai", position: vec2(i % 50, row) * 32.0 });
        hunter.on("struck", |damage| this.hits += damage);
    }
    let all = this.children;
    for (hunter, i) in all { hunter.prey = all[(i * 7 + 3) % all.len()]; }
}

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        let sum = this.hits;
        for (hunter, i) in this.children { sum += hunter.hp * (i % 7); }
        print(sum);
    }
    this.ticks += 1;
}
