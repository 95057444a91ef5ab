const WARM_UP = 20;
const TICKS = 200;

// How many guards.
export let size = 10000;

let ticks = 0;

fn ready() {
    for i in 0..this.size { this.add("Node", #{ script: "scripts/guard.rhai", steps: 2 + i % 4, rest: (2.5 + i % 9) / 60.0 }); }
}

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        let sum = 0;
        for (node, i) in this.children { sum += node.walked * (1 + i % 7); }
        print(sum);
    }
    this.ticks += 1;
}
