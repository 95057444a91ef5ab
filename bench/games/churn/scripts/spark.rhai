let velocity = vec2(60, 0).rotated(random() * TAU);

fn ready() {
    this.after(1.0, || this.free());
}

fn update(dt) {
    this.position += this.velocity * dt;
}
