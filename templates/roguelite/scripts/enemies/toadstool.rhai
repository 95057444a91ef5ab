// Walks until it has a clear shot, and spits from there.
extends "scripts/enemies/enemy";

fn behave() {
    loop {
        await random_range(0.4, 1.0);
        await || sees_player();
        await wind_up(0.5);
        shoot(to_player().angle());
        await 0.7;
        this.chasing = true;
    }
}
