// Round areas that circle through each other, and count their own signals.

const WARM_UP = 20;
const TICKS = 200;
const CELL = 32.0;

// How many areas.
export let size = 5000;

let ticks = 0;
let sensors = [];

fn ready() {
    let side = sqrt(this.size).ceiling().to_int();
    for i in 0..this.size {
        let row = i / side;
        let properties = #{ position: vec2(i % side, row) * CELL, clock: i * 2.4 };
        this.sensors.push(this.instantiate("assets/scenes/sensor.toml", properties));
    }
}

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        for sensor in this.sensors {
            print(`${sensor.position.x} ${sensor.position.y} ${sensor.entries} ${sensor.exits}`);
        }
    }
    this.ticks += 1;
}
