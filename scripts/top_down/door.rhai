// Opens once, and from then on signals `entered` when the hero walks into it.

let is_open = false;

fn open() {
    this.is_open = true;
    this.Sprite.play("open");
    this.Threshold.disabled = false;
    audio.play("assets/sounds/door.ogg");
    scene.Player.View.shake(4, 0.6);
}
