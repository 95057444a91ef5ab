// The rules of the whole game: what the hero carries, which level it is in, and how it ends.
// Levels come and go under this node, so its fields last from one to the next.

let gems = 0;
// How many gems there were to find, in the levels so far.
let gems_seen = 0;
let has_key = false;
let seconds = 0.0;
let is_over = false;

fn ready() {
    audio.music("assets/sounds/keep_music.ogg", #{ volume: 0.6, fade: 1.0 });
    begin(this.Level);
}

fn freed() { audio.stop_music(0.3); }

fn update(dt) {
    if !this.is_over { this.seconds += dt; }
}

// Swaps the level for another, and puts the hero at `start`.
fn enter(level_file, start) {
    this.Level.free();
    this.Player.teleport(start);
    begin(this.instantiate(level_file, #{ name: "Level" }));
    this.Hud.Curtain.tween("tint.a", 0, 0.4);
}

fn begin(level) {
    this.Player.View.limits = level.bounds;
    this.gems_seen += level.children.filter(|thing| thing.in_group("gems")).len();
    this.Hud.say(level.goal);
}

fn collect(kind) {
    switch kind {
        "gem" => this.gems += 1,
        "heart" => this.Player.Life.heal(),
        "key" => {
            this.has_key = true;
            this.Hud.say("Now for the chest");
        }
    }
}

fn puff(at, colour) {
    this.instantiate("assets/scenes/top_down/puff.toml", #{ position: at, tint: colour });
}

fn finish(has_won) {
    if this.is_over { return; }
    this.is_over = true;
    this.Player.speed = 0;
    this.Player.dash_speed = 0;

    audio.stop_music(0.3);
    audio.play(if has_won { "assets/sounds/won.ogg" } else { "assets/sounds/lost.ogg" });
    this.Hud.show_ending(title(has_won), `${this.gems} of ${this.gems_seen} gems in ${to_int(this.seconds)} seconds`);
}

fn title(has_won) { if has_won { "The moonstone is yours!" } else { "The keep wins this time" } }
