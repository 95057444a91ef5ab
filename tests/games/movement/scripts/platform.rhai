export let pace = vec2(0, 0);
export let spin = 0.0;

fn update(dt) {
    this.position += this.pace * dt;
    this.rotation += this.spin * dt;
}
