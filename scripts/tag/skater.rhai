// One player, who moves on momentum. Speeds here are in pixels a tick.

// Whose keys and pad work it.
export let number = tunable(1, 1, 4);

// The share of its velocity that it keeps in each tick.
const KEPT = 0.9;
// What a held direction adds in each tick.
const PUSH = 1.0;
const TOP_SPEED = 10.0;
// Below this it stops. Multiplying alone would never reach zero.
const STANDING = 0.1;
// The corners of the ice that its centre stays on.
const TOP_LEFT = vec2(84, 108);
const BOTTOM_RIGHT = vec2(876, 426);

let velocity = vec2(0, 0);
let home = this.position;
let seconds_as_it = 0.0;

fn ready() { this.Sprite.frame = this.number - 1; }

fn reset() {
    this.teleport(this.home);
    this.seconds_as_it = 0.0;
    stand();
}

fn stand() {
    this.velocity = vec2(0, 0);
    show_speed();
}

// The game calls this in each tick of a round.
fn skate() {
    let player = input.player(this.number);
    let held = vec2(player.axis(ACTION_UI_LEFT, ACTION_UI_RIGHT), player.axis(ACTION_UI_UP, ACTION_UI_DOWN));
    this.velocity = (this.velocity * KEPT + held * PUSH).limit_length(TOP_SPEED);
    if this.velocity.length() < STANDING { this.velocity = vec2(0, 0); }

    let wanted = this.position + this.velocity;
    this.position = wanted.clamp(TOP_LEFT, BOTTOM_RIGHT);
    if this.position.x != wanted.x { this.velocity.x = 0; }
    if this.position.y != wanted.y { this.velocity.y = 0; }
    show_speed();
}

fn show_speed() {
    this.Sprite.rotation = this.velocity.x * 0.035;
    this.Spray.emitting = this.velocity.length() > TOP_SPEED / 3;
}

fn draw(canvas) {
    if this.It.visible { canvas.circle(vec2(0, 2), 36 + sin(time.seconds * 8) * 2, "#ff5a3c66"); }
}
