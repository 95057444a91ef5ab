let velocity = vec2(0, 0);

fn update(dt) {
    let position = this.position + this.velocity * dt;
    this.position = position;
    if position.x < 0.0 || position.x > 960.0 { this.velocity.x = -this.velocity.x; }
    if position.y < 0.0 || position.y > 540.0 { this.velocity.y = -this.velocity.y; }
}
