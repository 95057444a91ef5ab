// How many steps are taken.
export let size = 120000;

const STEP = 0.01;
const SUN = 1000.0;

fn update(dt) {
    print("start");
    let checksum = orbits(this.size);
    print("end");
    print(checksum);
}

fn planet(i) {
    let radius = 20.0 * i;
    let speed = sqrt(SUN / radius);
    let side = if i % 2 == 0 { 1.0 } else { -1.0 };
    #{ x: side * radius, y: 0.0, z: 0.5 * i, vx: 0.0, vy: side * speed, vz: 0.0, mass: 0.01 * i }
}

// A sun and seven planets, each of which pulls on all the others.
fn orbits(steps) {
    let bodies = [#{ x: 0.0, y: 0.0, z: 0.0, vx: 0.0, vy: 0.0, vz: 0.0, mass: SUN }];
    for i in 1..8 { bodies.push(planet(i)); }
    for step in 0..steps {
        for i in 0..bodies.len() {
            for j in i + 1..bodies.len() {
                let dx = bodies[i].x - bodies[j].x;
                let dy = bodies[i].y - bodies[j].y;
                let dz = bodies[i].z - bodies[j].z;
                let squared = dx * dx + dy * dy + dz * dz;
                let pull = STEP / (squared * sqrt(squared));
                bodies[i].vx -= dx * bodies[j].mass * pull;
                bodies[i].vy -= dy * bodies[j].mass * pull;
                bodies[i].vz -= dz * bodies[j].mass * pull;
                bodies[j].vx += dx * bodies[i].mass * pull;
                bodies[j].vy += dy * bodies[i].mass * pull;
                bodies[j].vz += dz * bodies[i].mass * pull;
            }
        }
        for i in 0..bodies.len() {
            bodies[i].x += bodies[i].vx * STEP;
            bodies[i].y += bodies[i].vy * STEP;
            bodies[i].z += bodies[i].vz * STEP;
        }
    }
    let sum = 0.0;
    for body in bodies { sum += abs(body.x) + abs(body.y) + abs(body.z); }
    sum * 100.0
}
