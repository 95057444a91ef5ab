// Goes to the hero at a touch. Put it on an Area that senses only the hero.

// What the hero gets.
export let kind = tunable("gem", ["gem", "heart", "key"]);
// The colour of the sparks that it leaves.
export let sparkle = color("#a8f8f0");

fn ready() {
    this.on("entered", || {
        scene.collect(this.kind);
        scene.puff(this.global_position, this.sparkle);
        audio.play("assets/sounds/chime.wav", #{ pitch: if this.kind == "gem" { 1.0 } else { 0.75 } });
        this.free();
    });
}
