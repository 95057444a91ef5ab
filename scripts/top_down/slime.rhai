// Sleeps until the hero comes near, then finds its way to it. A dash bursts it; any other touch hurts the hero.
// Its parent is the TileMap. In Tiled, a custom property sets a tunable for one slime.

// In pixels per second.
export let speed = tunable(85.0, 0, 400);
// It wakes when the hero is this near, in pixels.
export let sight = tunable(150.0, 0, 1000);

// It touches the hero from this far away, in pixels. A dash reaches further, so that a near miss counts.
const TOUCH = 28.0;
const DASH_TOUCH = 42.0;

let is_awake = false;
// Where it is heading: the next cell on its way.
let target = vec2(0, 0);

fn update(dt) {
    if scene.is_over { return; }
    let hero = scene.Player;
    let distance = this.global_position.distance_to(hero.position);

    if distance < DASH_TOUCH && hero.is_dashing() {
        audio.play("assets/sounds/splat.wav", #{ pitch: random_range(0.9, 1.2) });
        scene.puff(this.global_position, "#e07ae0");
        // Its picture stays behind, and burns away.
        let remains = this.Sprite;
        remains.reparent(scene);
        remains.tween("uniforms.amount", 1.0, 0.5).on("finished", || remains.free());
        this.free();
    } else if distance < TOUCH {
        hero.Life.hurt(this.global_position.direction_to(hero.position));
    } else if this.is_awake {
        this.velocity = this.global_position.direction_to(this.target) * this.speed;
        this.Sprite.flip_x = hero.position.x < this.global_position.x;
        this.move_and_slide();
    } else if distance < this.sight {
        wake();
    }
}

fn wake() {
    this.is_awake = true;
    this.Sprite.play("hop");
    audio.play("assets/sounds/wake.wav", #{ position: this.global_position });
    loop {
        let hero = scene.Player.position;
        let path = this.parent.find_path(this.global_position, hero);
        // From the next cell, or with no way at all, it goes straight for the hero.
        this.target = if path.len() > 1 { path[0] } else { hero };
        await 0.2;
    }
}
