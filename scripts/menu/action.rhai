// Shows one action's keys and pad controls, and replaces either with the next press.

export let action = "";

// Whose bindings it shows: `input` for the shared ones, or an `input.player(n)`.
let controls = input;

fn ready() {
    this.Name.text = `action.${this.action}`;
    this.Keys.on("pressed", || listen(false));
    this.Pad.on("pressed", || listen(true));
}

fn show(controls) {
    this.controls = controls;
    this.Keys.text = describe(bindings(false));
    this.Pad.text = describe(bindings(true));
}

fn listen(on_pad) {
    let button = if on_pad { this.Pad } else { this.Keys };
    button.text = if on_pad { "controls.press_pad" } else { "controls.press_key" };
    input.capture(|binding| {
        // Escape gives (). A press on the other device cancels too, as a pad has no escape.
        if binding != () && binding.starts_with("pad:") == on_pad {
            let pair = if on_pad { [bindings(false), [binding]] } else { [[binding], bindings(true)] };
            this.controls.rebind(this.action, pair[0] + pair[1]);
            audio.play("assets/sounds/common/click.wav");
        }
        this.emit("answered");
    });
}

fn bindings(on_pad) {
    this.controls.bindings(this.action).filter(|binding| binding.starts_with("pad:") == on_pad)
}

fn describe(bindings) {
    if bindings.is_empty() { "controls.none" } else { bindings.map(|binding| input.label(binding)).join(", ") }
}
