const WARM_UP = 20;
const TICKS = 200;

// How many turrets.
export let size = 10000;

let ticks = 0;

fn update(dt) {
    // Godot's timers count a tick after its scripts have run, and ours before, so these start a tick later.
    if this.ticks == 0 {
        // The fraction keeps a timer from ending exactly on a tick, where rounding would decide.
        for i in 0..this.size { this.add("Node", #{ script: "scripts/turret.rhai", period: (6.37 + i % 50) / 60.0 }); }
    }
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        let sum = 0;
        for (turret, i) in this.children { sum += (turret.shots + 2 * turret.scans) * (1 + i % 7); }
        print(sum);
    }
    this.ticks += 1;
}
