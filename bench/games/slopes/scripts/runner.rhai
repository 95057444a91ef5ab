const GRAVITY = 1200.0;
const JUMP_SPEED = 280.0;

// Ticks on the floor before the next jump.
export let until_jump = 0;

let across = 150.0;
let ticks_on_slope = 0;
let ticks_carried = 0;

fn update(dt) {
    if this.on_wall { this.across = 150.0 * sign(this.wall_normal.x); }
    this.velocity = vec2(this.across, this.velocity.y + GRAVITY * dt);
    if this.on_floor {
        if this.floor_normal.x != 0.0 { this.ticks_on_slope += 1; }
        if this.floor_velocity != vec2(0, 0) { this.ticks_carried += 1; }
        this.until_jump -= 1;
        if this.until_jump <= 0 {
            this.velocity.y = -JUMP_SPEED;
            this.until_jump = 40;
        }
    }
    this.move_and_slide();
}
