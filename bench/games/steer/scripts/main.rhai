const WARM_UP = 20;
const TICKS = 200;
const CELL = 64.0;

// How many nodes.
export let size = 5000;

let ticks = 0;

fn ready() {
    let side = sqrt(this.size).ceiling().to_int();
    for i in 0..this.size {
        let row = i / side;
        let position = (vec2(i % side, row) + vec2(0.5, 0.5)) * CELL;
        this.instantiate("assets/scenes/steerer.toml", #{ position: position, clock: i * 0.1 });
    }
}

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        let sum = 0.0;
        for steerer in this.children { sum += steerer.position.x + steerer.position.y; }
        print(sum / this.size);
    }
    this.ticks += 1;
}
