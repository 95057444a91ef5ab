// The first nodes are freed after a second, so the warm-up is longer than that.
const WARM_UP = 80;
const TICKS = 200;
const RATE = 60;

// How many nodes are made, and freed, each second.
export let size = 10000;

let ticks = 0;
let made = 0;

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        print(group("sparks").len());
    }
    this.ticks += 1;
    while this.made * RATE < this.ticks * this.size {
        this.instantiate("assets/scenes/spark.toml");
        this.made += 1;
    }
}
