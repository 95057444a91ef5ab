// Chains of pinned links that hang from the world, and swing.

const WARM_UP = 20;
const TICKS = 200;
const LINKS = 20;
const LINK_LENGTH = 16.0;
const SPACING = 64.0;
// How far from straight down they start, in radians.
const TILT = 0.6;

// How many links, and so how many joints.
export let size = 2000;

let ticks = 0;
let links = [];

fn ready() {
    let step = vec2(0, LINK_LENGTH).rotated(TILT);
    for i in 0..this.size {
        let top = vec2(i / LINKS * SPACING, 0) + step * (i % LINKS);
        let link = this.add("DynamicBody", #{ position: top + step / 2.0, rotation: TILT });
        link.add("CollisionShape", #{ shape: "rectangle", size: vec2(4, LINK_LENGTH) });
        this.add("Joint", #{ position: top, a: if i % LINKS > 0 { this.links[-1] }, b: link });
        this.links.push(link);
    }
}

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + TICKS {
        print("end");
        for link in this.links { print(`${link.position.x} ${link.position.y} ${link.rotation}`); }
    }
    this.ticks += 1;
}
