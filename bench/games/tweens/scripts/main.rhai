const WARM_UP = 20;
const TICKS = 200;

// How many moths.
export let size = 5000;

let ticks = 0;

fn update(dt) {
    // Godot's tweens advance after its scripts have run, and ours before, so these start a tick later.
    if this.ticks == 0 {
        // The fraction keeps a tween from ending exactly on a tick, where rounding would decide.
        for i in 0..this.size { this.add("Node", #{ script: "scripts/moth.rhai", seconds: (15.5 + i % 50) / 60.0 }); }
    }
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        let sum = 0.0;
        for moth in this.children { sum += moth.position.x + moth.position.y + 100.0 * moth.tint.a; }
        print(sum / this.size);
    }
    this.ticks += 1;
}
