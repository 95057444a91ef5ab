// A twin-stick survival game: WASD to move, and the arrows or the mouse to shoot.

const WARM_UP = 20;
const TICKS = 200;
// In radians. Turning by it spreads points evenly.
const GOLDEN_ANGLE = 2.399963;
const GEMS_FOR_AN_UPGRADE = 15;
const UPGRADES = [
    #{ name: "Faster fire", apply: |player| player.reload *= 0.85 },
    #{ name: "Faster feet", apply: |player| player.speed += 20 },
    #{ name: "More damage", apply: |player| player.damage += 1 },
    #{ name: "Full health", apply: |player| player.health = player.max_health },
];

// How many enemies. Each that dies is replaced at the horde's edge.
export let size = 5000;
// For the benchmark: fixed inputs play, no menu opens, and the results are printed.
export let plays_itself = false;

let spawned = 0;
let kills = 0;
let gems = 0;
let best = save.get("best", 0);

fn ready() {
    for i in 0..this.size { spawn(); }
    if !this.plays_itself { this.Player.on("died", game_over); }
}

fn spawn() {
    let distance = 150 + 28 * sqrt(min(this.spawned, this.size));
    let at = this.Player.position + from_angle(this.spawned * GOLDEN_ANGLE) * distance;
    this.spawned += 1;
    this.Enemies.instantiate("assets/scenes/enemy.toml", #{ position: at }).on("died", reward);
}

fn reward(at) {
    this.kills += 1;
    this.Gems.instantiate("assets/scenes/gem.toml", #{ position: at });
    spawn();
}

fn collect() {
    this.gems += 1;
    if this.gems % GEMS_FOR_AN_UPGRADE == 0 && !this.plays_itself {
        this.Hud.Menu.offer("Choose an upgrade", shuffled(UPGRADES).extract(0, 3));
    }
}

fn game_over() {
    this.best = max(this.kills, this.best);
    save.set("best", this.best);
    this.Hud.Menu.offer(`Overrun, with ${this.kills} kills`, [#{ name: "Again", apply: |player| restart_scene() }]);
}

fn update(dt) {
    this.Hud.Health.value = this.Player.health / this.Player.max_health;
    this.Hud.Score.text = `Kills ${this.kills}   Best ${this.best}`;
    if this.plays_itself { report(); }
}

fn report() {
    if time.tick == WARM_UP + 1 { print("start"); }
    if time.tick != WARM_UP + TICKS + 1 { return; }
    print("end");
    let distance = 0.0;
    for enemy in this.Enemies.children { distance += enemy.position.length(); }
    let count = this.Enemies.children.len();
    print(`${count} ${distance / count} ${this.kills} ${this.gems} ${this.Player.max_health - this.Player.health}`);
}
