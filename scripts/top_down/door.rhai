// Opens once, and from then on signals `entered` when the hero walks into it.

let is_open = false;

fn open() {
    this.is_open = true;
    this.Motion.play("open");
    audio.play("assets/sounds/door.ogg");
    await this.Motion.signal("unlatched");
    scene.Player.View.shake(4, 0.4);
}
