const WARM_UP = 20;
const TICKS = 200;

// How many nodes.
export let size = 10000;

let ticks = 0;

fn ready() {
    for i in 0..this.size { this.add("Node", #{ script: "scripts/meter.rhai" }); }
}

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        let sum = 0;
        for (node, i) in this.children { sum += node.shown * (1 + i % 7); }
        print(sum);
    }
    let meters = this.children;
    for i in range(this.ticks % 10, meters.len(), 10) { meters[i].hp += 1 + i % 3; }
    this.ticks += 1;
}
