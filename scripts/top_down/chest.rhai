// Opens for a hero who has the key, and that wins the game.

fn ready() { this.Lock.on("entered", try_key); }

fn try_key() {
    if scene.is_over { return; }
    if !scene.has_key {
        audio.play("assets/sounds/click.wav", #{ pitch: 0.6 });
        scene.Hud.say("Locked. The key lies to the east, past the spikes");
        return;
    }
    this.Sprite.frame = 1;
    this.Moonstone.visible = true;
    this.Moonstone.tween("position.y", -78, 1.2, "back_out");
    this.every(0.5, || scene.puff(this.Moonstone.global_position, "#b0ecff"));
    scene.finish(true);
}
