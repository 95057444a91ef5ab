// Between the three bullets of a shot, in radians.
const SPREAD = 0.15;

// In pixels per second.
export let speed = tunable(180.0, 0, 600);
// Seconds between shots.
export let reload = tunable(0.075, 0.01, 1);
export let max_health = 100.0;

let health = max_health;
let damage = 1;
let cooldown = 0.0;

fn ready() {
    this.Magnet.on("entered", |gem| gem.attract());
}

fn update(dt) {
    if scene.plays_itself {
        act(from_angle(time.tick * 0.02), from_angle(time.tick * 0.05), dt);
    } else {
        let aim = input.vector(ACTION_AIM_LEFT, ACTION_AIM_RIGHT, ACTION_AIM_UP, ACTION_AIM_DOWN);
        if input.pressed(ACTION_FIRE) { aim = input.world_pointer - this.position; }
        act(input.vector(ACTION_MOVE_LEFT, ACTION_MOVE_RIGHT, ACTION_MOVE_UP, ACTION_MOVE_DOWN), aim, dt);
    }
    if this.health <= 0 { return; }
    for enemy in this.Hurtbox.overlapping() { this.health -= enemy.damage * dt; }
    if this.health <= 0 { this.emit("died"); }
}

fn act(wish, aim, dt) {
    this.velocity = wish * this.speed;
    this.move_and_slide();
    this.cooldown -= dt;
    if aim == vec2(0, 0) || this.cooldown > 0 { return; }
    this.cooldown = this.reload;
    this.Sprite.rotation = aim.angle();
    for side in -1..=1 {
        let start = #{ position: this.position, rotation: aim.angle() + side * SPREAD, damage: this.damage };
        scene.Bullets.instantiate("assets/scenes/bullet.toml", start);
    }
}
