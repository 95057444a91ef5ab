// Speeds up while left or right is held, and stops at once when it is let go.

// How quickly it gains speed, in pixels per second squared.
export let acceleration = tunable(600.0, 0, 3000);
// Top speed, in pixels per second.
export let max_speed = tunable(300.0, 0, 1500);

// In pixels.
const WHEEL_RADIUS = 12.0;

// In pixels per second. It is negative to the left.
let speed = 0.0;

fn update(dt) {
    let direction = input.axis(ACTION_UI_LEFT, ACTION_UI_RIGHT);
    if direction == 0.0 {
        this.speed = 0.0;
    } else {
        this.speed = move_toward(this.speed, direction * this.max_speed, this.acceleration * dt);
    }

    // `position` is its centre, so that must stay half of its width away from the screen's edges.
    let half_width = this.Sprite.size.x * this.Sprite.scale.x / 2;
    let wanted = this.position.x + this.speed * dt;
    this.position.x = clamp(wanted, half_width, window.size.x - half_width);
    if this.position.x != wanted { this.speed = 0.0; }

    for wheel in this.Wheels.children { wheel.rotation = this.position.x / WHEEL_RADIUS; }
}
