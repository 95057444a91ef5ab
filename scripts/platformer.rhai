// Runs, jumps and kicks off walls. Put it on a CharacterMover in platformer mode.
// Change a number and save: the running game takes it up at once.

// How high a jump goes if the button is held, in pixels.
export let jump_height = tunable(56.0, 8, 160);
// Top speed, in pixels per second.
export let run_speed = tunable(120.0, 20, 400);
// How quickly it gains and loses speed, in pixels per second squared.
export let acceleration = tunable(1000.0, 100, 5000);
// The pull downward, in pixels per second squared. More makes a jump quicker, but no lower.
export let gravity = tunable(950.0, 200, 3000);
// How many times stronger gravity is on the way up once the button is let go. At 1, all jumps are alike.
export let jump_cut = tunable(3.0, 1, 10);
// How long after running off a ledge it can still jump, in seconds.
export let coyote_time = tunable(0.1, 0, 0.5);
// How long before landing a press still counts, in seconds.
export let jump_buffer = tunable(0.12, 0, 0.5);
// The fastest that it slides down a wall, in pixels per second.
export let slide_speed = tunable(50.0, 0, 400);
// The speed at which a wall jump leaves the wall, in pixels per second.
export let kick_speed = tunable(130.0, 0, 400);

// The fastest fall, in pixels per second.
const FALL_SPEED = 380.0;
// Steering waits this many seconds after a wall jump, or a held key would undo the kick.
const KICK_TIME = 0.15;
// A wall this many pixels away is near enough to kick off.
const WALL_REACH = 2.0;
// Longer ago, in seconds, than anything that still counts.
const LONG_AGO = 99.0;

// The level turns this off when the hero is hurt or has won.
let in_control = true;
// Seconds since it stood on a floor, since jump was pressed, and since it kicked off a wall.
let since_floor = LONG_AGO;
let since_press = LONG_AGO;
let since_kick = LONG_AGO;

fn update(dt) {
    this.since_floor = if this.on_floor { 0.0 } else { this.since_floor + dt };
    this.since_press = if input.just_pressed(ACTION_JUMP) { 0.0 } else { this.since_press + dt };
    this.since_kick += dt;

    run(dt);
    fall(dt);
    if this.in_control && this.since_press <= this.jump_buffer { try_to_jump(dt); }
    this.move_and_slide();
}

fn run(dt) {
    if this.since_kick < KICK_TIME { return; }
    let wish = if this.in_control { input.axis(ACTION_UI_LEFT, ACTION_UI_RIGHT) } else { 0.0 };
    this.velocity.x = move_toward(this.velocity.x, wish * this.run_speed, this.acceleration * dt);
}

fn fall(dt) {
    let is_cut_short = this.velocity.y < 0.0 && !input.pressed(ACTION_JUMP);
    let pull = if is_cut_short { this.gravity * this.jump_cut } else { this.gravity };
    let fastest = if this.on_wall { this.slide_speed } else { FALL_SPEED };
    this.velocity.y = min(this.velocity.y + pull * dt, fastest);
}

fn try_to_jump(dt) {
    if input.pressed(ACTION_UI_DOWN) && this.drop_through() {
        use_up_press();
    } else if this.since_floor <= this.coyote_time {
        jump(dt);
    } else {
        let side = wall_side();
        if side == 0 { return; }
        this.velocity.x = -side * this.kick_speed;
        this.since_kick = 0.0;
        jump(dt);
    }
}

fn jump(dt) {
    // The speed that gravity uses up in `jump_height` pixels, less what it takes in half a tick.
    this.velocity.y = -sqrt(2.0 * this.gravity * this.jump_height) + this.gravity * dt / 2.0;
    use_up_press();
    this.emit("jumped");
}

// One press does one thing, and leaves no coyote time for a second jump.
fn use_up_press() {
    this.since_press = LONG_AGO;
    this.since_floor = LONG_AGO;
}

// -1 for an upright wall on the left, 1 for one on the right, or 0.
fn wall_side() {
    for side in [-1, 1] {
        let hit = this.test_move(vec2(side * WALL_REACH, 0));
        if hit != () && abs(hit.normal.x) > 0.9 { return side; }
    }
    0
}
