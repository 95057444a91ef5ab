// Sets its velocity again in each tick.
export let held = vec2(0, 0);

fn update(dt) {
    this.velocity = this.held;
    this.move_and_slide();
}
