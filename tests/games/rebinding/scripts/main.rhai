let caught = [];

fn listen(controls) {
    controls.capture(|binding| this.caught.push(binding));
}
