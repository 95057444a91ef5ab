// A rope bridge: planks that pins join to each other, and to the world at both ends. It sags under the hero.

const PLANK_LENGTH = 12.0;
const RAIL_HEIGHT = 13.0;

// From here to its far end, in pixels.
export let span = 144.0;
// How far its middle hangs down with nobody on it, in pixels.
export let sag = 7.0;

let planks = [];

fn ready() {
    let count = max(2, to_int(round(this.span / PLANK_LENGTH)));
    let last = ();
    for i in 0..count {
        let from = point_at(to_float(i) / count);
        let to = point_at(to_float(i + 1) / count);
        let plank = this.instantiate("assets/platformer/plank.toml", #{ position: (from + to) / 2.0, rotation: (to - from).angle() });
        this.add("Joint", #{ position: from, a: last, b: plank });
        this.planks.push(plank);
        last = plank;
    }
    this.add("Joint", #{ position: point_at(1.0), b: last });
}

// A point of the curve that it hangs in, from 0 at this end to 1 at the other.
fn point_at(share) { vec2(this.span * share, this.sag * 4.0 * share * (1.0 - share)) }

fn draw(canvas) {
    let rope = color("#c8a070");
    let up = vec2(0, -RAIL_HEIGHT);
    let rail = [up];
    for plank in this.planks {
        canvas.line(plank.position, plank.position + up, rope);
        rail.push(plank.position + up);
    }
    rail.push(point_at(1.0) + up);
    canvas.polyline(rail, rope, 1.0);
    for foot in [point_at(0.0) - vec2(1, 2), point_at(1.0) + vec2(1, -2)] {
        canvas.line(foot, foot + up - vec2(0, 1), color("#6a4430"), 3.0);
    }
}
