// Moves while a direction is held, or else follows the pointer.

// In pixels per second.
export let speed = tunable(500.0, 0, 2000);

// In pixels.
const WIDTH = 90.0;
// Positions count from the arena's top left corner.
const ARENA_WIDTH = 480.0;

fn update(dt) {
    let x = this.position.x;
    if input.pressed(ACTION_UI_LEFT) || input.pressed(ACTION_UI_RIGHT) {
        // With both held, the axis is 0.
        x += input.axis(ACTION_UI_LEFT, ACTION_UI_RIGHT) * this.speed * dt;
    } else if input.pointer_moved {
        // A pointer that lies still does not pull the paddle back from where the keys have put it.
        x = input.world_pointer.x - this.parent.position.x;
    }
    this.position.x = clamp(x, WIDTH / 2, ARENA_WIDTH - WIDTH / 2);
}
