// One press moves one lane, however long it is held.

// In pixels.
const LANE_WIDTH = 48.0;
// Lanes are numbered from -2 to 2, with 0 in the middle.
const OUTERMOST = 2;

let lane = 0;

fn update(dt) {
    // `just_pressed` is true for one tick of each press, where `pressed` is true for all of them.
    if input.just_pressed(ACTION_UI_LEFT) { this.lane -= 1; }
    if input.just_pressed(ACTION_UI_RIGHT) { this.lane += 1; }
    this.lane = clamp(this.lane, -OUTERMOST, OUTERMOST);
    this.position.x = this.lane * LANE_WIDTH;
}
