// Walks in any direction and dashes. Put it on a CharacterMover that has a child named Sprite.
// It signals `dashed(seconds)`.
// Change a number and save: the running game takes it up at once.

// Top speed, in pixels per second.
export let speed = tunable(220.0, 0, 1000);
// How quickly it reaches top speed and stops again.
export let acceleration = tunable(12.0, 1, 60);
// Speed of a dash, in pixels per second.
export let dash_speed = tunable(600.0, 0, 2000);
// How long a dash lasts, in seconds.
export let dash_time = tunable(0.15, 0.01, 1);
// The rest between the end of one dash and the start of the next, in seconds.
export let dash_cooldown = tunable(0.6, 0, 5);

// A countdown this close to zero is over. Subtracting floats seldom ends on zero exactly.
const OVER = 0.000001;
// Above this speed, in pixels per second, the sprite walks.
const WALKING = 10.0;

// The last direction that the player asked for.
let facing = vec2(1, 0);
let dash_direction = vec2(1, 0);
// Seconds until this dash ends, and until the next may start.
let dash_left = 0.0;
let cooldown_left = 0.0;

fn update(dt) {
    // Where the player wants to go. Its length is 1 on keys, and less on a half-pushed stick.
    let wish = input.vector(ACTION_UI_LEFT, ACTION_UI_RIGHT, ACTION_UI_UP, ACTION_UI_DOWN);
    if wish != vec2(0, 0) { this.facing = wish; }

    if input.just_pressed(ACTION_DASH) && this.cooldown_left < OVER {
        this.dash_direction = this.facing.normalized();
        this.dash_left = this.dash_time;
        this.cooldown_left = this.dash_time + this.dash_cooldown;
        input.rumble(0.6, 0.3, this.dash_time);
        this.emit("dashed", this.dash_time);
    }

    if is_dashing() {
        this.velocity = this.dash_direction * this.dash_speed;
        this.dash_left -= dt;
    } else {
        // Close a share of the gap to the wished velocity. With `exp`, it feels the same at any tick rate.
        this.velocity += (wish * this.speed - this.velocity) * (1.0 - exp(-this.acceleration * dt));
    }
    if this.cooldown_left > 0.0 { this.cooldown_left -= dt; }

    this.move_and_slide();

    // The picture faces right, and a negative scale mirrors it.
    if wish.x != 0.0 { this.Sprite.scale.x = sign(wish.x); }

    // A plain Sprite has no animations, and just stays as it is.
    let animation = if this.velocity.length() > WALKING { "walk" } else { "idle" };
    if this.Sprite.has("play") && this.Sprite.has_animation(animation) { this.Sprite.play(animation); }
}

fn is_dashing() { this.dash_left > OVER }
