// Looks ahead of its parent, the hero, and holds its height through a jump so that the ground stays still.

// How far ahead of the hero the view is centred, in pixels.
export let look_ahead = tunable(24.0, 0, 120);
// How far above the hero's footing the view is centred, in pixels.
export let look_up = tunable(20.0, 0, 60);
// How far the hero can rise before the view follows, in pixels.
export let headroom = tunable(72.0, 0, 160);

// How fast the view swings round when the hero turns, in pixels per second.
const SWING = 80.0;

let footing = this.parent.position.y;

fn update(dt) {
    let hero = this.parent;
    let y = hero.position.y;
    this.footing = if hero.on_floor || hero.on_wall { y } else { clamp(this.footing, y, y + this.headroom) };
    this.position.y = this.footing - y - this.look_up;
    if hero.on_floor && hero.velocity.x != 0.0 {
        this.position.x = move_toward(this.position.x, sign(hero.velocity.x) * this.look_ahead, SWING * dt);
    }
}

// Cuts to the hero, with no glide.
fn recentre() {
    this.footing = this.parent.position.y;
    this.teleport(vec2(this.look_ahead, -this.look_up));
}
