// Each runner has a course of its own between two walls: a hill of 45 and 27 degrees, then a
// one-way ferry that bobs over a floor of tiles.

const WARM_UP = 20;
const TICKS = 200;
const COURSE = vec2(320, 160);

// How many runners.
export let size = 2000;

let ticks = 0;
let runners = [];

fn ready() {
    let side = sqrt(this.size).ceiling().to_int();
    let hill = [vec2(32, 0), vec2(64, -32), vec2(96, -32), vec2(160, 0)];
    for i in 0..this.size {
        let row = i / side;
        let course = this.add("StaticBody", #{ position: vec2(i % side, row) * COURSE });
        course.add("CollisionShape", #{ shape: "polygon", points: hill });
        add_box(course, vec2(96, 8), vec2(192, 16));
        for x in range(200, 320, 16) { add_box(course, vec2(x, 8), vec2(16, 16)); }
        for x in [4, 316] { add_box(course, vec2(x, -64), vec2(8, 128)); }
        this.instantiate("assets/scenes/ferry.toml", #{ position: course.position + vec2(240, -20), clock: i * 0.1 });
        let start = course.position + vec2(20 + i * 37 % 280, -48);
        this.runners.push(this.instantiate("assets/scenes/runner.toml", #{ position: start, until_jump: 20 + i % 90 }));
    }
}

fn add_box(course, centre, extent) {
    course.add("CollisionShape", #{ shape: "rectangle", position: centre, size: extent });
}

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        let side = sqrt(this.size).ceiling().to_int();
        for (runner, i) in this.runners {
            let row = i / side;
            let at = runner.position - vec2(i % side, row) * COURSE;
            print(`${at.x} ${at.y} ${runner.ticks_on_slope} ${runner.ticks_carried}`);
        }
    }
    this.ticks += 1;
}
