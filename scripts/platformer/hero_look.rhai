// How the hero looks and sounds. It only watches its parent, so nothing here changes how the game plays.

// Above this speed, in pixels per second, the hero is seen to run.
const RUNNING = 10.0;
// A landing faster than this, in pixels per second, raises dust.
const HARD_LANDING = 120.0;
// On a slope the hero's box stands on one corner. The picture sinks this many pixels to meet the ground.
const SLOPE_SINK = 4.0;

let feet = this.position;
let last_fall_speed = 0.0;
let is_cheering = false;

fn ready() {
    this.parent.on("jumped", || {
        squash(vec2(0.75, 1.25));
        audio.play("assets/platformer/jump.wav", #{ pitch: random_range(0.95, 1.05) });
    });
}

fn update(dt) {
    let hero = this.parent;
    if hero.on_floor && this.last_fall_speed > HARD_LANDING && hero.visible {
        squash(vec2(1.3, 0.75));
        audio.play("assets/platformer/land.wav");
    }
    this.last_fall_speed = hero.velocity.y;

    let animation = choose_animation(hero);
    this.play(animation);
    if abs(hero.velocity.x) > RUNNING { this.flip_x = hero.velocity.x < 0.0; }
    if animation == "slide" { this.flip_x = hero.wall_normal.x > 0.0; }
    hero.Dust.emitting = animation == "run" || animation == "slide";

    let sink = if abs(hero.floor_normal.x) > 0.1 { SLOPE_SINK } else { 0.0 };
    this.position.y = move_toward(this.position.y, this.feet.y + sink, 60.0 * dt);
}

fn choose_animation(hero) {
    if hero.on_floor {
        if abs(hero.velocity.x) > RUNNING { "run" } else if this.is_cheering { "cheer" } else { "idle" }
    } else if hero.velocity.y < 0.0 {
        "jump"
    } else if hero.on_wall {
        "slide"
    } else {
        "fall"
    }
}

fn squash(shape) {
    this.scale = shape;
    this.tween("scale", vec2(1, 1), 0.2, "quad_out");
    this.parent.Dust.burst(6);
}
