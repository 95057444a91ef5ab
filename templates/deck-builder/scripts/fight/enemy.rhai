// A fighter that goes through its moves in order, and shows the next one.

extends "scripts/fight/fighter";

const ENEMIES = data("assets/data/enemies.toml");

// A random first move keeps twins from always acting alike.
let turn = random_int(0, 1);

fn ready() {
    base::ready();
    this.health = ENEMIES[this.id].health;
    this.max_health = this.health;
    this.Body.texture = ENEMIES[this.id].art;
    // The picture sets its size, with room for the intent above and the health below.
    this.size = this.Body.size + vec2(22, 92);
}

fn update(dt) {
    base::update(dt);
    let move = forecast();
    this.Intent.display(move.kind, if "times" in move { `${move.amount}×${move.times}` } else { move.amount });
}

fn summary() { base::summary() + [tr("fight.intent") + " " + wording::sentence(forecast())] }

fn next_move() {
    let moves = ENEMIES[this.id].moves;
    moves[this.turn % moves.len()]
}

// The next move with statuses counted in, so that the player sees the true damage.
fn forecast() {
    let move = next_move();
    if move.kind == "damage" { move.amount = damage_to(scene.Hero, move.amount); }
    move
}

fn take_turn() {
    begin_turn();
    await perform(next_move(), [scene.Hero]);
    this.turn += 1;
    end_turn();
    await 0.35;
}
