// The player's fighter, who also has energy and draws cards.

extends "scripts/fight/fighter";

// The energy that each turn starts with.
export let max_energy = tunable(3, 1, 9);

let energy = 0;

fn ready() {
    base::ready();
    this.health = Run.health;
    this.max_health = Run.max_health;
    this.watch("health", |health| Run.health = health);
}

fn begin_turn() {
    base::begin_turn();
    this.energy = this.max_energy;
}

fn can_afford(card) { card.info().cost <= this.energy }

fn receive(effect) {
    switch effect.kind {
        "energy" => this.energy += effect.amount,
        "draw" => scene.Hand.deal(effect.amount),
        _ => base::receive(effect),
    }
}
