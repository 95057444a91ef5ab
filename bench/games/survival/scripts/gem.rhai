// In pixels per second.
const SPEED = 400.0;

let is_flying = false;

fn attract() { this.is_flying = true; }

fn update(dt) {
    if !this.is_flying { return; }
    this.position = this.position.move_toward(scene.Player.position, SPEED * dt);
    if this.position.distance_to(scene.Player.position) < 10 {
        scene.collect();
        this.free();
    }
}
