// Shows a hint while the hero is near.

// What it says. An action in braces, such as {jump}, stands for its key.
export let hint = "";

fn ready() {
    this.on("entered", || scene.show_hint(this.hint));
    this.on("exited", || scene.hide_hint());
}
