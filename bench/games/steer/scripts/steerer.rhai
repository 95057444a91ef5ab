// The TopDown rules without collision, steered by a clock in place of a player.

export let speed = 220.0;
export let acceleration = 12.0;
export let dash_speed = 600.0;
// Not 0.15, which ends exactly on a tick, where Rhai's tolerant comparison and the peers' would disagree.
export let dash_time = 0.14;
export let dash_cooldown = 0.6;
// The direction that it wishes to go in, as an angle.
export let clock = 0.0;

let dashing = 0.0;
let cooldown = 0.0;
let facing = vec2(1, 0);
let velocity = vec2(0, 0);

fn update(dt) {
    this.clock += dt;
    let wish = vec2(cos(this.clock), sin(this.clock));
    if wish != vec2(0, 0) { this.facing = wish; }
    this.cooldown = max(this.cooldown - dt, 0.0);
    if this.cooldown == 0.0 && wish.x > 0.99 {
        this.dashing = this.dash_time;
        this.cooldown = this.dash_time + this.dash_cooldown;
    }
    if this.dashing > 0.0 {
        this.dashing -= dt;
        this.velocity = this.facing.normalized() * this.dash_speed;
    } else {
        this.velocity += (wish * this.speed - this.velocity) * (1.0 - exp(-this.acceleration * dt));
    }
    this.position += this.velocity * dt;
}
