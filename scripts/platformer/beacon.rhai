// The goal.

fn ready() { this.on("entered", light); }

fn light() {
    if scene.has_won { return; }
    this.Sprite.play("lit");
    this.Embers.emitting = true;
    this.Embers.burst(50);
    this.tween("Glow.scale", vec2(1, 1), 0.6, "back_out");
    audio.play("assets/platformer/beacon.wav");
    scene.win();
}
