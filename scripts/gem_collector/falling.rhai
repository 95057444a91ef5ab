// A gem or a bomb. It falls until the paddle catches it, or it is out of sight.

// In pixels per second.
export let speed = 150.0;

// Past this, in pixels, it is below the screen.
const GONE = 570.0;

fn ready() {
    // Its mask has only the paddle's layer, so nothing else can enter it.
    this.on("entered", || {
        this.emit("caught");
        this.free();
    });
}

fn update(dt) {
    this.position.y += this.speed * dt;
    this.Sprite.rotation = sin(this.position.y / 40) * 0.25;
    if this.position.y > GONE { this.free(); }
}
