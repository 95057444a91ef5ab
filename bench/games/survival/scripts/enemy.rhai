// In pixels per second.
export let speed = tunable(60.0, 0, 300);
export let health = 1;
// What its touch takes from the player in a second.
export let damage = 10.0;

fn update(dt) {
    let way = this.position.direction_to(scene.Player.position);
    this.position += way * this.speed * dt;
    this.Sprite.flip_x = way.x < 0;
}

fn hurt(amount) {
    this.health -= amount;
    if this.health <= 0 {
        this.emit("died", this.position);
        this.free();
    }
}
