// Notes in its parent's `heard` each call that the engine makes. It can free another node in one of them.
let victim = ();
let frees_in = "";

fn note(hook) {
    this.parent.heard.push(`${hook} ${this.name}`);
    if hook == this.frees_in { this.victim.free(); }
}

fn ready() {
    scene.on("alarm", || note("alarm"));
    this.on("died", || note("died"));
}

fn update(dt) { note("update"); }
fn draw(canvas) { note("draw"); }
fn freed() { note(`freed with ${this.children.len()}`); }
