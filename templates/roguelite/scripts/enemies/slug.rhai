// Slow and tough, and bursts into spores, so it is best killed from afar.
extends "scripts/enemies/enemy";

export let spores = tunable(6, 1, 20);

fn die() {
    ring(this.spores);
    base::die();
}
