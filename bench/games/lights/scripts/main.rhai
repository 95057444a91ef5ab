const WARM_UP = 20;
const FRAMES = 100;

// How many lights.
export let size = 64;

let frames = 0;

fn ready() {
    for i in 0..144 {
        let wall = this.add("StaticBody", #{ position: vec2(i % 16 * 60 + 30, i / 16 * 60 + 30) });
        wall.add("CollisionShape", #{ size: vec2(16, 16) });
    }
    for i in 0..this.size {
        this.Lights.add("Light", #{ radius: 128, shadows: true, energy: 0.5, color: color(i % 7 / 6.0, i % 11 / 10.0, i % 13 / 12.0) });
    }
}

fn update(dt) {
    if this.frames == WARM_UP { print("start"); }
    if this.frames == WARM_UP + FRAMES {
        print("end");
        print(this.Lights.children.len());
    }
    for (light, i) in this.Lights.children {
        light.position = vec2((i * 137 + this.frames * 2) % 960, i % 8 * 60 + 60);
    }
    this.frames += 1;
}
