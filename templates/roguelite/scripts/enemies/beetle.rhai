// Plods after the player, and charges once the way is clear.
extends "scripts/enemies/enemy";

export let charge_speed = tunable(230.0, 50, 500);

fn behave() {
    loop {
        await || to_player().length() < 130 && sees_player();
        await wind_up(0.5);
        await charge(this.charge_speed);
        await 0.6;
        this.chasing = true;
        await 0.8;
    }
}
