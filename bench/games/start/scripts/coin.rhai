fn ready() {
    this.on("entered", || this.free());
}

fn update(dt) {
    this.rotation += dt;
}
