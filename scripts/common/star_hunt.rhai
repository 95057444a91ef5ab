// Counts the stars that are taken, and shows the time that all of them took.

let taken = 0;
let total = 0;
let started = time.seconds;

fn ready() {
    for star in group("stars") {
        this.total += star.spots.len();
        star.on("taken", count_star);
    }
    this.Result.List.Again.on("pressed", || restart_scene());
    this.watch("taken", |taken| this.Count.text = `Stars  ${taken} / ${this.total}`);
}

fn count_star() {
    this.taken += 1;
    if this.taken < this.total {
        audio.play("assets/sounds/common/chime.wav", #{ pitch: 1.0 + 0.04 * this.taken });
        return;
    }
    audio.play("assets/sounds/common/win.wav");
    this.Result.List.Detail.text = `It took you ${snapped(time.seconds - this.started, 0.1)} seconds.`;
    this.Result.visible = true;
    this.Result.List.Again.grab_focus();
}
