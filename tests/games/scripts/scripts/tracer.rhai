// Notes each call that the engine makes.
export let frees_itself = false;
let last_dt = 0.0;

fn ready() {
    Log.note(`ready ${this.name}`);
    if this.frees_itself { this.free(); }
}

fn update(dt) {
    this.last_dt = dt;
    Log.note(`update ${this.name}`);
}

fn draw(canvas) { Log.note(`draw ${this.name}`); }
fn freed() { Log.note(`freed ${this.name}`); }
