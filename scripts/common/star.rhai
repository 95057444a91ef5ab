// A star that the player takes by coming near. It then shows at its next spot.

// Who can take it.
export let player = node_path("../Player");
// Where it shows, in turn.
export let spots = [vec2(0, 0)];
// How near the player's centre must come, in pixels.
export let reach = 36.0;

let taken = 0;

fn ready() { this.position = this.spots[0]; }

fn update(dt) {
    this.Sprite.position.y = sin(time.seconds * 4) * 3;
    if !this.Sprite.visible || this.position.distance_to(this.player.position) > this.reach { return; }

    this.taken += 1;
    this.Sparks.burst(18);
    if this.taken < this.spots.len() {
        this.teleport(this.spots[this.taken]);
    } else {
        this.Sprite.visible = false;
    }
    this.emit("taken");
}
