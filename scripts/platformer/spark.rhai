// A spark to collect.

fn ready() {
    await this.signal("entered");
    scene.sparks += 1;
    this.Sprite.visible = false;
    this.Glitter.burst(10);
    audio.play("assets/platformer/spark.wav");
    // Particles go with their emitter, so it stays until they have faded.
    await this.Glitter.lifetime;
    this.free();
}

fn update(dt) { this.Sprite.position.y = sin(time.seconds * 3.0 + this.position.x) * 1.5; }
