// How many steps are taken.
export let size = 3000;

const LINKS = 100;
const LINK = 4.0;
const PASSES = 8;
const DAMPING = 0.98;
const GRAVITY = vec2(0, 0.1);

fn update(dt) {
    print("start");
    let checksum = rope(this.size);
    print("end");
    print(checksum);
}

// Swings a rope by Verlet integration, and gives its tip's mean distance from where it began.
fn rope(steps) {
    let points = [];
    for i in 0..=LINKS { points.push(vec2(0, i * LINK)); }
    let previous = points;
    let sum = 0.0;
    for step in 0..steps {
        for i in 1..=LINKS {
            let point = points[i];
            points[i] += (point - previous[i]) * DAMPING + GRAVITY;
            previous[i] = point;
        }
        let hand = vec2(sin(step * 0.02) * 80.0, 0);
        for pass in 0..PASSES {
            points[0] = hand;
            for i in 0..LINKS {
                let link = points[i + 1] - points[i];
                let length = link.length();
                let correction = link * ((length - LINK) / length * 0.5);
                points[i] += correction;
                points[i + 1] -= correction;
            }
        }
        sum += points[LINKS].distance_to(vec2(0, LINKS * LINK));
    }
    sum / steps
}
