// The small things that make a blow felt, for any script to import.

// A slightly different pitch each time keeps a repeated sound from grating.
fn sound(path) {
    audio.play(path, #{ pitch: random_range(0.9, 1.1) });
}

fn flash(node) {
    node.flash = color("#ffffff");
    node.tween("flash.a", 0, 0.15);
}

// The emitter goes in the scene, as particles vanish with a node that is freed.
fn burst(at, tint, count) {
    let emitter = scene.instantiate("assets/scenes/burst.toml", #{ position: at, tint: tint });
    emitter.burst(count);
    emitter.after(emitter.lifetime, || emitter.free());
}

fn jolt(strength, freeze_seconds) {
    scene.Camera.shake(strength, 0.25);
    input.rumble(0.2, min(strength / 8.0, 1.0), 0.15);
    scene.HitStop.freeze(freeze_seconds);
}
