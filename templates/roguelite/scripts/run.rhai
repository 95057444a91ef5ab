// The autoload `Run`: all that the player carries from one floor to the next.

let depth = 1;
let score = 0;
let coins = 0;
let max_hearts = 5;
let hearts = max_hearts;
let speed = 105.0;
let damage = 1.0;
let shots_per_second = 4.0;
let sparks = 1;

// Copying the fields before play lets a new run start from the numbers above.
let fresh = #{};

fn ready() {
    for stat in ["depth", "score", "coins", "max_hearts", "hearts", "speed", "damage", "shots_per_second", "sparks"] {
        this.fresh[stat] = this.get(stat);
    }
}

fn begin() {
    await Curtain.close();
    for stat in this.fresh.keys() { this.set(stat, this.fresh[stat]); }
    Curtain.open_on("assets/scenes/dungeon.toml");
}

fn descend() {
    await Curtain.close();
    this.depth += 1;
    this.hearts = this.max_hearts;
    Curtain.open_on("assets/scenes/dungeon.toml");
}

// Gives whether the player could afford it.
fn buy(upgrade) {
    if this.coins < upgrade.price { return false; }
    this.coins -= upgrade.price;
    for stat in upgrade.adds.keys() { this.set(stat, this.get(stat) + upgrade.adds[stat]); }
    this.hearts = min(this.hearts, this.max_hearts);
    true
}

// Saving at once keeps a record even if the player quits in the middle of a run.
fn add_score(points) {
    this.score += points;
    if this.score > best() { save.set("best", this.score); }
}

fn best() { save.get("best", 0) }
