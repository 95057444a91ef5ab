// What the free movers extend. Each one's position counts from the middle of its own bay.

// How far a mover's centre may go from the middle, in pixels.
const REACH = vec2(123, 147);

// The directions that are held: -1, 0 or 1 on each axis, and less on a half-pushed stick.
fn held() {
    vec2(input.axis(ACTION_UI_LEFT, ACTION_UI_RIGHT), input.axis(ACTION_UI_UP, ACTION_UI_DOWN))
}

fn keep_inside(position) { position.clamp(-REACH, REACH) }
