const WARM_UP = 20;
const TICKS = 200;

// How many nodes.
export let size = 10000;

let ticks = 0;

fn ready() {
    for i in 0..this.size { this.add("Node", #{ script: "scripts/walker.rhai", stride: 1 + i % 5 }); }
}

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        let sum = 0;
        for (node, i) in this.children { sum += node.distance * (1 + i % 7); }
        print(sum);
    }
    this.ticks += 1;
}
