// Balls and boxes that fall into one wide bin, and pile up there.

const WARM_UP = 20;
const TICKS = 200;
const ROWS = 10;
const SPACING = 24.0;

// How many rigid bodies.
export let size = 2000;

let ticks = 0;
let bodies = [];

fn ready() {
    let columns = (this.size + ROWS - 1) / ROWS;
    let width = (columns + 1) * SPACING;
    add_wall(vec2(width / 2.0, 16), vec2(width + 64.0, 32));
    for x in [-16.0, width + 16.0] { add_wall(vec2(x, -256), vec2(32, 512)); }
    for i in 0..this.size {
        let row = i / columns;
        let position = vec2(i % columns + 1, -1 - row) * SPACING + vec2(sin(i * 2.4) * 3.0 + row % 2 * 8.0, 0);
        let body = this.add("DynamicBody", #{ position: position });
        let shape = if i % 3 == 0 { #{ shape: "rectangle", size: vec2(16, 16) } } else { #{ shape: "circle", radius: 8 } };
        body.add("CollisionShape", shape);
        this.bodies.push(body);
    }
}

fn add_wall(centre, extent) {
    let wall = this.add("StaticBody", #{ position: centre });
    wall.add("CollisionShape", #{ shape: "rectangle", size: extent });
}

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        for body in this.bodies { print(`${body.position.x} ${body.position.y}`); }
    }
    this.ticks += 1;
}
