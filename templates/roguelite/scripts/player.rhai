// Walks, dashes and gets hurt, by the numbers in `Run`, where upgrades can change them.
import "scripts/effects" as effects;

export let dash_speed = tunable(330.0, 100, 800);
export let dash_seconds = tunable(0.17, 0.05, 0.5);
// The rest between two dashes.
export let dash_cooldown = tunable(0.4, 0, 2);
// How long nothing can hurt the player after a blow.
export let mercy_seconds = tunable(1.0, 0, 3);

let dashing = false;
let can_dash = true;
let mercy_left = 0.0;

fn update(dt) {
    if Run.hearts <= 0 { return; }
    let wish = input.vector(ACTION_UI_LEFT, ACTION_UI_RIGHT, ACTION_UI_UP, ACTION_UI_DOWN);
    let moving = wish.length() > 0;
    if this.can_dash && input.just_pressed(ACTION_DASH) { dash(if moving { wish } else { this.Gun.aim }); }
    if !this.dashing { this.velocity = move_toward(this.velocity, wish * Run.speed, 1400 * dt); }
    this.move_and_slide();

    this.mercy_left -= dt;
    this.Sprite.play(if moving { "walk" } else { "idle" });
    this.Sprite.flip_x = this.Gun.aim.x < 0;
    this.Sprite.visible = this.mercy_left <= 0 || sin(time.seconds * 40) > 0;
}

fn dash(direction) {
    effects::sound("assets/sounds/dash.wav");
    this.velocity = direction.normalized() * this.dash_speed;
    this.can_dash = false;
    this.dashing = true;
    this.Trail.emitting = true;
    await this.dash_seconds;
    this.dashing = false;
    this.Trail.emitting = false;
    await this.dash_cooldown;
    this.can_dash = true;
}

fn can_be_hurt() { !this.dashing && this.mercy_left <= 0 && Run.hearts > 0 }

fn hurt(damage, direction) {
    Run.hearts -= to_int(damage);
    this.mercy_left = this.mercy_seconds;
    this.velocity = direction * 240;
    effects::sound("assets/sounds/hurt.wav");
    effects::flash(this.Sprite);
    effects::burst(this.position, "#fff6e0", 16);
    effects::jolt(6, 0.12);
    if Run.hearts <= 0 { die(); }
}

fn die() {
    this.Gun.free();
    this.Sprite.tween("scale", vec2(1.5, 0), 0.8);
    await this.Light.tween("energy", 0, 1.2);
    Curtain.go_to("assets/scenes/ui/game_over.toml");
}
