// How many boids.
export let size = 512;

fn update(dt) {
    print("start");
    let checksum = boids(this.size);
    print("end");
    print(checksum);
}

// Pushes close boids apart ten times, and gives their mean distance from the origin.
fn boids(n) {
    let at = [];
    for i in 0..n {
        let row = i / 32;
        at.push(vec2(i % 32, row) * 10.0);
    }
    for round in 0..10 {
        for i in 0..n {
            let push = vec2(0, 0);
            for j in 0..n {
                let away = at[i] - at[j];
                let squared = away.length_squared();
                if squared > 0.0 && squared < 900.0 { push += away / squared; }
            }
            at[i] += push;
        }
    }
    let sum = 0.0;
    for point in at { sum += point.length(); }
    sum / n
}
