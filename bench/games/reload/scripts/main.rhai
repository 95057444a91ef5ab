// Guards chase a thief among props. The runner adds the props, and saves guard.rhai again and again.
export let size = 1000;

let thief = vec2(0, 0);
let thief_health = 1000000;
let alarms = 0;
// The guards that have reported this version of their code, and those of them that had kept their state.
let reports = 0;
let intact = 0;

fn ready() {
    for index in 0..this.size {
        let home = vec2(index % 40 * 30, index / 40 * 30);
        this.instantiate("assets/scenes/guard.toml", #{ position: home, rank: index % 4 });
    }
}

fn update(dt) {
    this.thief = vec2(600, 375) + vec2(300, 0).rotated(time.seconds);
}

fn report(version, is_intact) {
    this.reports += 1;
    if is_intact { this.intact += 1; }
    if this.reports == this.size {
        print(`${version} ${this.intact}`);
        this.reports = 0;
        this.intact = 0;
    }
}
