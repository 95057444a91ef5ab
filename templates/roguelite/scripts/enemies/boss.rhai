// The Moth Queen, who changes her attacks with each third of her health that she loses.
extends "scripts/enemies/enemy";

let phase = 1;

fn behave() {
    await fight_until(0.66, fans);
    await enrage();
    await fight_until(0.33, swoop);
    await enrage();
    loop {
        await spiral();
        await swoop();
    }
}

// Repeats an attack, and breaks it off the moment that her health falls to that share.
fn fight_until(share, attack) {
    let attacks = repeat(attack);
    await || this.health <= this.full_health * share;
    attacks.cancel();
}

fn repeat(attack) {
    loop { await attack.call(); }
}

fn enrage() {
    this.phase += 1;
    effects::sound("assets/sounds/roar.wav");
    effects::jolt(8, 0.2);
    this.Light.tween("color", this.Light.color * color(1, 0.6, 0.6), 1);
    await wind_up(1);
    for side in [-1, 1] {
        let place = lerp(this.position, scene.room.position, 0.5) + vec2(side * 40, 0);
        this.parent.instantiate("assets/scenes/enemies/moth.toml", #{ position: place });
    }
}

fn fans() {
    this.chasing = true;
    await 1.2;
    await wind_up(0.4);
    for volley in 0..3 {
        for i in -2..=2 { shoot(to_player().angle() + i * 0.32); }
        await 0.45;
    }
}

fn swoop() {
    await wind_up(0.7);
    await charge(240);
    effects::jolt(4, 0);
    ring(16);
    await 1;
}

fn spiral() {
    await wind_up(0.5);
    for turn in 0..24 {
        for arm in 0..3 { shoot(turn * 0.27 + arm * TAU / 3); }
        await 0.13;
    }
}

fn die() {
    effects::sound("assets/sounds/roar.wav");
    effects::burst(this.position, "#ffd75e", 120);
    effects::jolt(10, 0.4);
    for shot in scene.Shots.children { shot.free(); }
    base::die();
}
