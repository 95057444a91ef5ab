// In each tick every bell signals two listeners, and all bells hear one signal.

const WARM_UP = 20;
const TICKS = 200;

// How many bells.
export let size = 5000;

let ticks = 0;
let bells = [];
let rings = 0;

fn ready() {
    for i in 0..this.size {
        let bell = this.add("Node", #{ script: "scripts/bell.rhai" });
        bell.on("rang", |loudness| this.rings += loudness);
        this.bells.push(bell);
    }
    for (bell, i) in this.bells { bell.listen_to(this.bells[(i * 7 + 3) % this.size]); }
}

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        let sum = this.rings;
        for (bell, i) in this.bells { sum += bell.heard * (i % 7); }
        print(sum);
    }
    for (bell, i) in this.bells { bell.emit("rang", (i + this.ticks) % 5); }
    this.emit("hour", this.ticks % 12);
    this.ticks += 1;
}
