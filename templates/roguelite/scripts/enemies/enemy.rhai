// What every enemy shares: it chases the player, and an heir replaces `behave` to do more.
import "scripts/effects" as effects;

export let max_health = tunable(3.0, 1, 300);
export let speed = tunable(50.0, 0, 200);
// How fast a hit throws it back.
export let knockback = tunable(110.0, 0, 400);
export let coins = tunable(1, 0, 30);
export let points = tunable(10, 0, 1000);
export let blood = color("#b583e0");

// Each floor adds a third.
let full_health = max_health * (2 + Run.depth) / 3.0;
let health = full_health;
let awake = false;
let chasing = true;
// The velocity that it wants while it is not chasing.
let wish = vec2(0, 0);

fn ready() {
    // Fading in harmlessly gives the player a fair warning.
    this.Sprite.uniforms.amount = 1;
    await this.Sprite.tween("uniforms.amount", 0, 0.7);
    this.awake = true;
    behave();
}

fn behave() {}

fn update(dt) {
    if !this.awake { return; }
    if this.chasing { this.wish = way_to_player() * this.speed; }
    this.velocity = lerp(this.velocity, this.wish, 8 * dt);
    this.move_and_slide();
    for player in this.Touch.overlapping() {
        if player.can_be_hurt() { player.hurt(1, to_player().normalized()); }
    }
}

fn to_player() { scene.Actors.Player.position - this.position }

// All enemies of a size share one search, so each may ask in every tick.
fn way_to_player() {
    let flow = scene.Map.flow_toward(scene.Actors.Player.position, #{ radius: this.Shape.radius });
    flow.direction_at(this.position)
}

fn sees_player() {
    physics.cast_circle(this.position, scene.Actors.Player.position, 4, ["default"]) == ()
}

// Stands still and swells, so that the player can tell that an attack is coming.
fn wind_up(seconds) {
    this.chasing = false;
    this.wish = vec2(0, 0);
    await this.Sprite.tween("scale", vec2(1.35, 0.75), seconds);
    this.Sprite.tween("scale", vec2(1, 1), 0.3, "back_out");
}

fn charge(speed) {
    effects::sound("assets/sounds/dash.wav");
    this.wish = to_player().normalized() * speed;
    await wait_any([0.8, || this.on_wall]);
    this.wish = vec2(0, 0);
}

fn shoot(angle) {
    scene.Shots.instantiate("assets/scenes/spore.toml", #{ position: this.position, rotation: angle });
}

fn ring(shots) {
    for i in 0..shots { shoot(i * TAU / shots); }
}

fn can_be_hurt() { this.awake }

fn hurt(damage, direction) {
    this.health -= damage;
    this.velocity += direction * this.knockback;
    effects::sound("assets/sounds/hit.wav");
    effects::flash(this.Sprite);
    if this.health <= 0 { die(); }
}

fn die() {
    effects::sound("assets/sounds/die.wav");
    effects::burst(this.position, this.blood, 20);
    effects::jolt(2.5, 0.04);
    Run.add_score(this.points);
    for i in 0..this.coins { this.parent.instantiate("assets/scenes/coin.toml", #{ position: this.position }); }
    this.free();
}
