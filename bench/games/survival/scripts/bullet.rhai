// In pixels per second.
export let speed = 480.0;
export let damage = 1;

fn ready() {
    this.on("entered", hit);
    this.after(1, || this.free());
}

fn update(dt) {
    this.position += from_angle(this.rotation) * this.speed * dt;
}

fn hit(enemy) {
    // Either may have been used up earlier in this tick.
    if this.alive && enemy.alive {
        enemy.hurt(this.damage);
        this.free();
    }
}
