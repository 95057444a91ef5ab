// A flag. Once it is touched, the hero comes back here.

fn ready() { this.on("entered", raise); }

fn raise() {
    scene.respawn_at = this.Spot.global_position;
    if this.Sprite.animation == "raised" { return; }
    this.Sprite.play("raised");
    this.Confetti.burst(18);
    audio.play("assets/platformer/checkpoint.wav");
}
