// The autoload `Curtain`, which hides each change of scene.

export let seconds = tunable(0.35, 0.05, 2);

fn go_to(scene_file) {
    await close();
    open_on(scene_file);
}

// The pause keeps the player from harm, and from pressing a button twice.
fn close() {
    time.paused = true;
    this.visible = true;
    await this.Cloth.tween("uniforms.amount", 1, this.seconds);
}

fn open_on(scene_file) {
    change_scene(scene_file);
    time.paused = false;
    await this.Cloth.tween("uniforms.amount", 0, this.seconds);
    this.visible = false;
}
