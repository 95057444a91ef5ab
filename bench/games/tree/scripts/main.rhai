// Chains of joints under a node that moves. Some joints turn, and then each is asked where it is in the world.

const WARM_UP = 20;
const TICKS = 200;
const DEPTH = 50;
// A prime, so that the scattered order takes in every joint.
const STRIDE = 7919;

// How many joints.
export let size = 5000;
// Whether they are asked in no order, as targets are, or down each chain.
export let scattered = false;

let ticks = 0;
let joints = [];
let sum = 0.0;

fn ready() {
    for i in 0..this.size {
        let parent = if i % DEPTH == 0 { this } else { this.joints[i - 1] };
        this.joints.push(parent.add("Node", #{ position: vec2(8, i % 3), rotation: 0.01 }));
    }
}

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        print(this.sum / (this.size * this.ticks));
    }
    this.position += vec2(1, 0.5);
    for i in range(0, this.size, 5) { this.joints[i].rotation = sin(this.ticks * 0.05 + i % 11) * 0.3; }
    let stride = if this.scattered { STRIDE } else { 1 };
    for i in 0..this.size {
        let at = this.joints[i * stride % this.size].global_position;
        this.sum += at.x + at.y;
    }
    this.ticks += 1;
}
