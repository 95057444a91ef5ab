// A trap that winds up, strikes and rests. The runner makes the project's other scripts from this one.
const KIND = 0;

// How near the thief must come, in pixels.
export let reach = tunable(60.0, 0, 400);
export let damage = tunable(2, 0, 100);
// In seconds.
export let wind_up = tunable(0.4, 0, 5);
export let rest = tunable(1.5, 0, 10);

let state = "armed";
let left = 0.0;
let phase = random() * TAU;
let strikes = [];

fn ready() {
    this.position = vec2(KIND * 53 % 1200, KIND * 31 % 750);
    this.add_to_group("traps");
    this.every(5, || this.forget_old_strikes());
}

fn update(dt) {
    this.phase += dt * 3.0;
    this.left = max(this.left - dt, 0.0);
    switch this.state {
        "armed" => {
            this.rotation = sin(this.phase) * 0.05;
            if is_thief_near() { enter("winding", this.wind_up); }
        }
        "winding" => {
            this.scale = vec2(1, 1) * (1.0 + this.left);
            if this.left == 0.0 { strike(); }
        }
        _ => if this.left == 0.0 { enter("armed", 0.0); },
    }
}

fn is_thief_near() {
    this.position.distance_to(scene.thief) < this.reach
}

fn enter(state, seconds) {
    this.state = state;
    this.left = seconds;
}

fn strike() {
    if is_thief_near() {
        scene.thief_health -= this.damage + KIND % 3;
        this.strikes.push(time.seconds);
        this.emit("struck", this.damage);
    }
    this.tween("scale", vec2(1, 1), 0.2);
    enter("resting", this.rest);
}

fn forget_old_strikes() {
    let now = time.seconds;
    this.strikes.retain(|at| now - at < 10.0);
}
