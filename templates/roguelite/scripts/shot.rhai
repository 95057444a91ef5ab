// A shot of either side: its scene's `mask` says whom it can hit.
import "scripts/effects" as effects;

export let speed = tunable(280.0, 10, 600);
export let color = color("#ffd75e");

let damage = 1.0;

fn ready() {
    this.on("entered", hit);
}

fn update(dt) {
    this.position += from_angle(this.rotation) * this.speed * dt;
}

fn hit(body) {
    if body.has("hurt") {
        // A shot passes through whoever cannot be hurt, which makes the dash a dodge.
        if !body.can_be_hurt() { return; }
        body.hurt(this.damage, from_angle(this.rotation));
    }
    effects::burst(this.position, this.color, 4);
    this.free();
}

fn draw(canvas) {
    canvas.circle(vec2(0, 0), this.Shape.radius + 1, this.color);
    canvas.circle(vec2(0, 0), this.Shape.radius - 1, "#ffffff");
}
