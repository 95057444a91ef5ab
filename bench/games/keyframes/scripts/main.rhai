const WARM_UP = 20;
const TICKS = 200;

// How many puppets.
export let size = 2000;

let ticks = 0;

fn update(dt) {
    // Godot's players advance after its scripts have run, and ours before, so these start a tick later.
    if this.ticks == 0 {
        for i in 0..this.size {
            let puppet = this.instantiate("assets/scenes/puppet.toml");
            puppet.Motion.speed_scale = 0.503 + i % 50 * 0.02;
        }
    }
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        let sum = 0.0;
        for puppet in this.children {
            let body = puppet.Body;
            sum += body.position.x - body.position.y + 100.0 * (body.Arm.rotation.abs() + body.tint.a);
            if puppet.Spark.visible { sum += 100.0; }
        }
        print(sum / this.size);
    }
    this.ticks += 1;
}
