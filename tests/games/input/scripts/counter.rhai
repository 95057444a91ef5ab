// Counts the edges of one action, as `update` sees them.
let action = ACTION_JUMP;
let presses = 0;
let releases = 0;

fn update(dt) {
    if input.just_pressed(this.action) { this.presses += 1; }
    if input.just_released(this.action) { this.releases += 1; }
}

fn edges() { [this.presses, this.releases] }
