// A guard: it patrols, notices the thief, gives chase, attacks, tires, and goes home to recover.
const VERSION = 0;

const IDLE = 0;
const PATROL = 1;
const SUSPICIOUS = 2;
const CHASE = 3;
const ATTACK = 4;
const FLEE = 5;
const RETURN = 6;

// The yard, in pixels.
const YARD = vec2(1200, 750);
// A guard this near to a point has arrived, in pixels.
const ARRIVED = 6.0;
const MEMORY = 6;

// Walking speed, in pixels per second.
export let walk_speed = tunable(45.0, 0, 400);
// Running speed, in pixels per second.
export let run_speed = tunable(130.0, 0, 800);
// How quickly it reaches its speed.
export let acceleration = tunable(8.0, 1, 60);
// How quickly it turns, in radians per second.
export let turn_rate = tunable(6.0, 0, 30);
// How far it sees, in pixels.
export let sight = tunable(160.0, 0, 1000);
// The width of its view.
export let view_degrees = tunable(110.0, 0, 360);
// How far it hears, in pixels.
export let hearing = tunable(50.0, 0, 500);
// How far its weapon reaches, in pixels.
export let reach = tunable(28.0, 0, 200);
// Seconds between two blows.
export let attack_time = tunable(0.7, 0.1, 5);
// How far from home it follows the thief, in pixels.
export let leash = tunable(260.0, 0, 2000);
export let max_health = tunable(20, 1, 500);
// Higher ranks hit harder and are slower to flee.
export let rank = tunable(0, 0, 3);

let state = IDLE;
let state_time = 0.0;
let health = max_health;
let stamina = 1.0;
let suspicion = 0.0;
let cooldown = 0.0;
let motion = vec2(0, 0);
let heading = random() * TAU;
let home = this.position;
let route = [];
let next_stop = 0;
let last_seen = vec2(0, 0);
let sightings = [];
let effects = #{ slowed: 0.0, stunned: 0.0, enraged: 0.0 };
let pouch = #{ coins: random_int(0, 9), bandages: 2 };
let stride = 0.0;
let age = 0;
let version = -1;

fn ready() {
    this.add_to_group("guards");
    this.route = make_route(3 + this.rank);
    this.on("hurt", |damage| this.take_damage(damage));
    this.every(random_range(1.5, 2.5), || this.recover());
}

fn update(dt) {
    this.age += 1;
    this.state_time += dt;
    this.cooldown = max(this.cooldown - dt, 0.0);
    wear_off(dt);
    perceive(dt);

    let wish = if this.effects.stunned > 0.0 { vec2(0, 0) } else { decide(dt) };
    walk(wish, dt);
    animate(dt);

    if this.version != VERSION {
        this.version = VERSION;
        scene.report(VERSION, this.age == time.tick);
    }
}

fn make_route(stops) {
    let route = [];
    for stop in 0..stops {
        let angle = TAU * stop / stops + random_range(-0.3, 0.3);
        let point = this.home + vec2(random_range(20, 60), 0).rotated(angle);
        route.push(point.clamp(vec2(0, 0), YARD));
    }
    route
}

fn enter(state) {
    if state == this.state { return; }
    this.state = state;
    this.state_time = 0.0;
    this.Alert.visible = state == SUSPICIOUS || state == CHASE;
    if state == CHASE {
        scene.alarms += 1;
        this.Alert.scale = vec2(1.6, 1.6);
        this.tween("Alert.scale", vec2(1, 1), 0.25);
    }
}

// Senses

fn can_see(point) {
    let offset = point - this.position;
    if offset.length_squared() > this.sight * this.sight { return false; }
    let ahead = vec2(1, 0).rotated(this.heading);
    ahead.dot(offset.normalized()) > cos(to_radians(this.view_degrees) / 2.0)
}

fn perceive(dt) {
    let thief = scene.thief;
    let distance = this.position.distance_to(thief);
    if can_see(thief) {
        this.suspicion += dt * lerp(4.0, 1.0, distance / this.sight);
        remember(thief);
    } else if distance < this.hearing {
        this.suspicion += dt;
        this.last_seen = thief;
    } else {
        this.suspicion -= dt * 0.4;
    }
    this.suspicion = clamp(this.suspicion, 0.0, 1.5);
}

fn remember(point) {
    this.last_seen = point;
    if this.age % 10 != 0 { return; }
    this.sightings.push(point);
    if this.sightings.len() > MEMORY { this.sightings.shift(); }
}

// Where the thief will be, if it goes on as it has.
fn predict() {
    let count = this.sightings.len();
    if count < 2 { return this.last_seen; }
    let drift = vec2(0, 0);
    for index in 1..count {
        drift += this.sightings[index] - this.sightings[index - 1];
    }
    this.last_seen + drift / (count - 1)
}

// Decisions. Each gives the velocity that the guard wishes for.

fn decide(dt) {
    if this.state != FLEE && is_beaten() { enter(FLEE); }
    switch this.state {
        0 => idle(),
        1 => patrol(),
        2 => investigate(),
        3 => chase(dt),
        4 => attack(),
        5 => flee(),
        _ => go_home(),
    }
}

fn is_beaten() {
    this.health * (4 + this.rank) < this.max_health && this.effects.enraged == 0.0
}

fn toward(point, speed) {
    let offset = point - this.position;
    offset.normalized() * min(speed, offset.length() * 4.0)
}

fn has_reached(point) {
    this.position.distance_to(point) < ARRIVED
}

fn idle() {
    if this.suspicion > 0.3 {
        enter(SUSPICIOUS);
    } else if this.state_time > 0.2 + this.rank * 0.3 {
        enter(PATROL);
    }
    vec2(0, 0)
}

fn patrol() {
    let stop = this.route[this.next_stop];
    if this.suspicion > 0.3 {
        enter(SUSPICIOUS);
    } else if has_reached(stop) {
        this.next_stop = (this.next_stop + 1) % this.route.len();
        if random() < 0.4 { enter(IDLE); }
    }
    toward(stop, this.walk_speed)
}

fn investigate() {
    if this.suspicion >= 1.0 {
        enter(CHASE);
    } else if this.suspicion == 0.0 || this.state_time > 4.0 {
        this.sightings.clear();
        enter(RETURN);
    }
    toward(this.last_seen, this.walk_speed * 0.7)
}

fn chase(dt) {
    this.stamina = max(this.stamina - dt * 0.2, 0.0);
    if this.position.distance_to(scene.thief) < this.reach {
        enter(ATTACK);
    } else if this.position.distance_to(this.home) > this.leash || this.stamina == 0.0 {
        this.suspicion = 0.0;
        enter(RETURN);
    } else if this.suspicion < 0.5 {
        enter(SUSPICIOUS);
    }
    toward(predict(), lerp(this.walk_speed, this.run_speed, sqrt(this.stamina)))
}

fn attack() {
    if this.position.distance_to(scene.thief) > this.reach * 1.3 {
        enter(CHASE);
    } else if this.cooldown == 0.0 {
        this.cooldown = this.attack_time;
        let damage = 1 + this.rank + if this.effects.enraged > 0.0 { 2 } else { 0 };
        scene.thief_health -= damage;
        // The thief hits back.
        this.emit("hurt", random_int(1, 6));
    }
    toward(scene.thief, this.walk_speed)
}

fn flee() {
    if !is_beaten() { enter(RETURN); }
    let away = scene.thief.direction_to(this.position);
    (away + this.position.direction_to(this.home) * 0.5).normalized() * this.run_speed
}

fn go_home() {
    if has_reached(this.home) {
        enter(IDLE);
    } else if this.suspicion >= 1.0 && this.stamina > 0.5 {
        enter(CHASE);
    }
    toward(this.home, this.walk_speed)
}

// Body

fn walk(wish, dt) {
    let wish = if this.effects.slowed > 0.0 { wish * 0.5 } else { wish };
    this.motion += (wish - this.motion) * (1.0 - exp(-this.acceleration * dt));
    this.position = (this.position + this.motion * dt).clamp(vec2(0, 0), YARD);
    if this.motion.length_squared() > 1.0 {
        let turn = vec2(1, 0).rotated(this.heading).cross(this.motion.normalized());
        this.heading += clamp(turn, -this.turn_rate * dt, this.turn_rate * dt);
    }
}

fn animate(dt) {
    let pace = this.motion.length() / this.run_speed;
    this.stride += dt * 14.0 * pace;
    this.Body.position.y = -abs(sin(this.stride)) * 3.0 * pace;
    this.Body.rotation = this.motion.x / this.run_speed * 0.15;
    if abs(this.motion.x) > 1.0 { this.Body.scale.x = sign(this.motion.x); }
}

fn wear_off(dt) {
    if this.effects.slowed > 0.0 { this.effects.slowed = max(this.effects.slowed - dt, 0.0); }
    if this.effects.stunned > 0.0 { this.effects.stunned = max(this.effects.stunned - dt, 0.0); }
    if this.effects.enraged > 0.0 { this.effects.enraged = max(this.effects.enraged - dt, 0.0); }
}

fn take_damage(damage) {
    this.health = max(this.health - damage, 1);
    if damage >= 6 {
        this.effects.stunned = 0.5;
        this.pouch.coins = max(this.pouch.coins - 1, 0);
    } else if damage >= 4 {
        this.effects.slowed = 1.5;
    } else if this.rank == 3 {
        this.effects.enraged = 2.0;
    }
    this.Body.tint = color("#ff5050");
    this.tween("Body.tint", color("#ffffff"), 0.3);
}

fn recover() {
    if this.state == CHASE || this.state == ATTACK { return; }
    this.stamina = min(this.stamina + 0.3, 1.0);
    if is_beaten() && this.pouch.bandages > 0 {
        this.pouch.bandages -= 1;
        this.health += 8;
    }
    this.health = min(this.health + 1, this.max_health);
}

fn describe() {
    let doing = ["idle", "on patrol", "suspicious", "chasing", "attacking", "fleeing", "going home"];
    `${this.name} is ${doing[this.state]}, with ${this.health} of ${this.max_health}`
}
