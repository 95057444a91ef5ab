const WARM_UP = 20;
const TICKS = 100;
const WORDS = ["Hit", "Gold", "Miss", "Level"];

// How many labels.
export let size = 1000;

let ticks = 0;

fn ready() {
    for i in 0..this.size {
        let row = i / 16 % 64;
        this.add("Label", #{ position: vec2(i % 16 * 60, row * 8.4), font_size: 9 });
    }
}

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    // No text comes twice, and measuring makes each be laid out even when nothing is drawn.
    let measured = 0;
    for (label, i) in this.children {
        label.text = `${WORDS[(this.ticks + i) % 4]} ${this.ticks * this.size + i}`;
        if label.size.x > 9.0 { measured += 1; }
    }
    if this.ticks == WARM_UP + TICKS - 1 {
        print("end");
        print(measured);
    }
    this.ticks += 1;
}
