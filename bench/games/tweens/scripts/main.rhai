const WARM_UP = 20;
const TICKS = 200;

// How many moths.
export let size = 5000;

let ticks = 0;

fn update(dt) {
    // Godot's tweens advance after its scripts have run, and ours before, so these start a tick later.
    if this.ticks == 0 {
        // Each ends just before a tick: a chain of tweens carries leftover time, and Godot's does not.
        for i in 0..this.size { this.add("Node", #{ script: "scripts/moth.rhai", seconds: (15.9999 + i % 50) / 60.0 }); }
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
