// The rules of Gem Collector: catch enough gems in time, and let the bombs fall.

import "scripts/common/clock" as clock;

// How many gems win the game.
export let goal = tunable(30, 1, 200);
// How long a game lasts at most, in seconds.
export let time_limit = tunable(75.0, 5, 300);
// The share of falling things that are bombs.
export let bomb_share = tunable(0.25, 0, 1);

const LIVES = 3;
// Seconds between falling things, their speed in pixels per second, and the points for a gem.
const DIFFICULTIES = data("assets/difficulties.csv");
const BEST = "gem_collector.best";
// The best score that is not yet in the menu's table.
const UNNAMED = "gem_collector.unnamed";

let playing = false;
let difficulty = DIFFICULTIES[0];
let gems = 0;
let score = 0;
let lives = LIVES;
let time_left = time_limit;
// The timer that drops things.
let dropping = ();

fn ready() {
    let list = this.Hud.Card.List;
    list.Difficulty.on("changed", choose_difficulty);
    list.Start.on("pressed", start);
    list.Start.grab_focus();
    choose_difficulty(list.Difficulty.value);
    show_status();
}

fn choose_difficulty(value) {
    this.difficulty = DIFFICULTIES[to_int(value)];
    this.Hud.Card.List.Chosen.text = `Difficulty: ${this.difficulty.name}`;
}

fn start() {
    this.playing = true;
    this.gems = 0;
    this.score = 0;
    this.lives = LIVES;
    this.time_left = this.time_limit;
    this.dropping = this.every(this.difficulty.interval, drop_something);
    // A hidden control loses the focus, so the keys are the paddle's from here on.
    this.Hud.Card.visible = false;
    audio.play("assets/sounds/common/click.wav");
}

fn update(dt) {
    if !this.playing { return; }
    if !window.focused { return this.Hud.Pause.open(); }

    this.time_left = clock::count_down(this.time_left, dt);
    show_status();
    if this.time_left == 0.0 { finish("Time is up"); }
}

fn drop_something() {
    let properties = #{ position: vec2(random_range(24, 456), -20), speed: this.difficulty.speed };
    if random() < this.bomb_share {
        this.Arena.Falling.instantiate("assets/scenes/gem_collector/bomb.toml", properties).on("caught", catch_bomb);
    } else {
        let gem = this.Arena.Falling.instantiate("assets/scenes/gem_collector/gem.toml", properties);
        gem.Sprite.frame = random_int(0, 3);
        gem.on("caught", catch_gem);
    }
}

fn catch_gem() {
    if !this.playing { return; }
    this.gems += 1;
    this.score += this.difficulty.points;
    this.Arena.Paddle.Sparks.burst(14);
    audio.play("assets/sounds/common/chime.wav", #{ pitch: 0.9 + 0.5 * this.gems / this.goal });
    if this.gems >= this.goal {
        // A point for each whole second to spare, so that one win can beat another.
        this.score += to_int(this.time_left);
        finish("You win!");
    }
}

fn catch_bomb() {
    if !this.playing { return; }
    this.lives -= 1;
    this.Arena.Paddle.Blast.burst(40);
    this.Camera.shake(8, 0.3);
    audio.play("assets/sounds/common/thud.wav");
    if this.lives == 0 { finish("No lives left"); }
}

fn finish(title) {
    this.playing = false;
    this.dropping.cancel();
    for thing in this.Arena.Falling.children { thing.free(); }

    let is_best = this.score > save.get(BEST, 0);
    if is_best { save.set(BEST, this.score); }
    save.set(UNNAMED, max(this.score, save.get(UNNAMED, 0)));
    show_status();

    let list = this.Hud.Card.List;
    list.Title.text = title;
    list.Detail.text = `You scored ${this.score}.` + if is_best { " That is your best! Sign it under Scores, in the menu." } else { "" };
    list.Start.text = "Play again";
    this.Hud.Card.visible = true;
    list.Start.grab_focus();
    if this.gems >= this.goal {
        audio.play("assets/sounds/common/win.wav");
    } else {
        audio.play("assets/sounds/common/lose.wav");
    }
}

fn show_status() {
    let status = this.Hud.Status.List;
    status.Score.text = this.score;
    status.Best.text = `Best ${save.get(BEST, 0)}`;
    status.Gems.value = to_float(this.gems) / this.goal;
    status.Gems.text = `Gems ${this.gems} / ${this.goal}`;
    status.Time.value = this.time_left / this.time_limit;
    status.Time.text = `${to_int(ceil(this.time_left))} s`;
    for (heart, index) in status.Lives.children {
        heart.tint = if index < this.lives { "#ffffff" } else { "#40406080" };
    }
}
