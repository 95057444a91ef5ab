// The run: all that lasts from room to room. It is an autoload, and saves at each change of screen.

import "scripts/route" as route;

const JOURNEY = data("assets/data/journey.toml");
const SCREENS = #{
    map: "assets/scenes/screens/map.toml",
    fight: "assets/scenes/screens/fight.toml",
    boss: "assets/scenes/screens/fight.toml",
    rest: "assets/scenes/screens/rest.toml",
    reward: "assets/scenes/screens/reward.toml",
};
// The fields that make up a saved run.
const SAVED = ["health", "max_health", "deck", "floors", "trail", "wins", "screen", "seed"];

let health = 0;
let max_health = 0;
// The id of each card.
let deck = [];
// The rooms of each floor, and which of them was entered on each floor so far.
let floors = [];
let trail = [];
let wins = 0;
let screen = "map";
let seed = 0;

// A run exists from the start, so that any scene can be played by itself with `--scene`.
fn ready() { reset(); }

fn reset() {
    this.max_health = JOURNEY.health;
    this.health = JOURNEY.health;
    this.deck = JOURNEY.deck;
    this.floors = route::generate(JOURNEY.floors);
    this.trail = [];
    this.wins = 0;
}

fn start() {
    reset();
    go_to("map");
}

fn can_resume() { save.has("run") }

fn resume() {
    let saved = save.get("run");
    for field in SAVED { this.set(field, saved[field]); }
    show_screen();
}

fn go_to(screen) {
    this.screen = screen;
    this.seed = random_int(0, 1_000_000_000);
    let saved = #{};
    for field in SAVED { saved[field] = this.get(field); }
    save.set("run", saved);
    show_screen();
}

fn show_screen() {
    // With the saved seed, quitting and coming back deals the same cards.
    random_seed(this.seed);
    change_scene(SCREENS[this.screen]);
}

// The room that was entered last, or the first one before the run has begun.
fn room() {
    if this.trail.is_empty() { this.floors[0][0] } else { this.floors[this.trail.len() - 1][this.trail[-1]] }
}

fn can_enter(floor, lane) { floor == this.trail.len() && (floor == 0 || lane in room().exits) }

fn enter(lane) {
    this.trail.push(lane);
    go_to(room().kind);
}

fn win_fight() {
    this.wins += 1;
    if room().kind == "boss" { finish(); } else { go_to("reward"); }
}

fn finish() {
    save.remove("run");
    change_scene("assets/scenes/screens/ending.toml");
}
