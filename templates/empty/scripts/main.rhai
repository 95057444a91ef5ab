// How fast the arrow keys move the greeting, in pixels per second.
export let speed = tunable(200.0, 0, 1000);

// Runs in every tick. `this` is the scene's root, and `dt` is the tick's length in seconds.
fn update(dt) {
    let wish = input.vector(ACTION_UI_LEFT, ACTION_UI_RIGHT, ACTION_UI_UP, ACTION_UI_DOWN);
    this.Hud.Greeting.position += wish * this.speed * dt;
}
