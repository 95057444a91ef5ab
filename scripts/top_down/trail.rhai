// The dust and the whoosh of a dash. Put it on Particles under the hero.

fn ready() {
    this.parent.on("dashed", |seconds| {
        if scene.is_over { return; }
        audio.play("assets/sounds/dash.wav", #{ pitch: random_range(0.9, 1.1) });
        this.emitting = true;
        this.after(seconds, || this.emitting = false);
    });
}
