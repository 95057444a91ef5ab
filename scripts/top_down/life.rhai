// The hero's hearts. Put it on a child of the hero.

// Hearts at the start, and at most.
export let max_hearts = tunable(3, 1, 10);
// How long nothing can hurt the hero after a blow, in seconds.
export let safe_time = tunable(1.2, 0, 5);
// How fast a blow throws the hero back, in pixels per second.
export let knockback = tunable(520.0, 0, 2000);

let hearts = max_hearts;
let safe_left = 0.0;

fn update(dt) {
    this.safe_left = max(this.safe_left - dt, 0.0);
    // Blink red while safe.
    this.parent.tint = if this.safe_left % 0.2 > 0.1 { color("#ff6070a0") } else { color("#ffffff") };
}

// `away` is the direction in which the blow throws the hero. A dash dodges every blow.
fn hurt(away) {
    let hero = this.parent;
    if this.safe_left > 0.0 || hero.is_dashing() || scene.is_over { return; }

    this.hearts -= 1;
    this.safe_left = this.safe_time;
    hero.velocity = away * this.knockback;
    hero.View.shake(9, 0.3);
    hero.Sprite.flash = color("#ffffff");
    hero.Sprite.tween("flash.a", 0.0, 0.3);
    audio.play("assets/sounds/ouch.wav");

    if this.hearts == 0 {
        hero.visible = false;
        scene.puff(hero.position, "#f7862f");
        scene.finish(false);
    }
}

fn heal() { this.hearts = min(this.hearts + 1, this.max_hearts); }
