const SPEED = 120.0;

fn update(dt) { this.position += scene.flow.direction_at(this.position) * SPEED * dt; }
