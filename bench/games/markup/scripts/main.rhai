const WARM_UP = 20;
const TICKS = 100;
const SYLLABLES = ["ka", "ri", "mo", "thu", "el", "an", "dor", "vi", "sa", "gol", "ne", "bra", "ul", "fi", "zo", "wen"];
const DEEDS = ["hits", "heals", "burns", "robs", "blesses"];
const FOES = ["the goblin", "an old troll", "the bat", "a cave spider", "the king", "a rat", "the mimic"];
const COLORS = ["#ff8800", "#44ccff", "#88ff44"];

// How many labels.
export let size = 500;

let ticks = 0;

fn ready() {
    for i in 0..this.size {
        let position = vec2(i % 10 * 96, i / 10 % 50 * 10);
        this.add("Label", #{ position: position, size: vec2(92, 0), font_size: 9, markup: true });
    }
}

// No text comes twice, and each has a name that no text has had.
fn line(n) {
    let name = SYLLABLES[n % 16] + SYLLABLES[n / 16 % 16] + SYLLABLES[n / 256 % 16] + SYLLABLES[n / 4096 % 16];
    `[b]${name}[/b] ${DEEDS[n % 5]} [i]${FOES[n % 7]}[/i] for [color=${COLORS[n % 3]}][size=11]${n}[/size] points[/color]`
}

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    let wrapped = 0;
    for (label, i) in this.children {
        label.text = line(this.ticks * this.size + i);
        if label.size.y > 18.0 { wrapped += 1; }
    }
    if this.ticks == WARM_UP + TICKS - 1 {
        print("end");
        print(this.children.reduce(|sum, label| sum + label.character_count, 0) + 1000 * wrapped);
    }
    this.ticks += 1;
}
