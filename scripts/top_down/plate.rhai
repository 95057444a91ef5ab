// Is down while a crate stands on it.

let is_down = false;

fn ready() {
    this.on("entered", weigh);
    this.on("exited", weigh);
}

fn weigh() {
    let has_crate = this.overlapping().some(|body| body.alive && body.in_group("crates"));
    if has_crate == this.is_down { return; }

    this.is_down = has_crate;
    this.Sprite.frame = if has_crate { 1 } else { 0 };
    this.Glow.visible = has_crate;
    audio.play("assets/sounds/click.wav", #{ pitch: if has_crate { 1.0 } else { 0.8 } });
}
