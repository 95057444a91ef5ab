const WARM_UP = 20;
const FRAMES = 100;

// How many sprites.
export let size = 50000;

let frames = 0;

fn ready() {
    for i in 0..this.size {
        let position = vec2(i * 37 % 960, i * 91 % 540);
        let dot = this.instantiate("assets/scenes/dot.toml", #{ position: position, velocity: vec2(cos(i), sin(i)) * 120.0 });
        dot.Sprite.rotation = i;
        dot.Sprite.tint = color(i % 7 / 6.0, i % 11 / 10.0, i % 13 / 12.0);
    }
}

fn update(dt) {
    if this.frames == WARM_UP { print("start"); }
    if this.frames == WARM_UP + FRAMES {
        print("end");
        let sum = 0.0;
        for dot in this.children { sum += dot.position.x + dot.position.y; }
        print(sum / this.size);
    }
    this.frames += 1;
}
