// The rules of tag: whoever is it for the least time wins the round.

import "scripts/common/clock" as clock;

// How long a round lasts, in seconds.
export let round_time = tunable(30.0, 5, 300);
// How long a new "it" must wait before tagging, in seconds, so that the others can get away.
export let head_start = tunable(1.0, 0, 5);

// Skaters whose centres are this close touch, in pixels.
const TOUCHING = 42.0;

// The skaters in this round. There are none between rounds.
let playing = [];
let it = ();
let time_left = round_time;
let wait_left = 0.0;

fn ready() {
    let list = this.Hud.Card.List;
    list.Two.on("pressed", || start(2));
    list.Three.on("pressed", || start(3));
    list.Four.on("pressed", || start(4));
    list.Split.on("pressed", || {
        start(2);
        this.Split.visible = true;
    });
    list.Two.grab_focus();
    show_times();
}

fn start(count) {
    this.playing = this.Skaters.children.extract(0, count);
    for skater in this.Skaters.children {
        skater.reset();
        skater.visible = skater.number <= count;
    }
    this.time_left = this.round_time;
    this.Hud.Card.visible = false;
    this.Split.visible = false;
    make_it(this.playing[random_int(0, count - 1)]);
    audio.play("assets/sounds/common/chime.wav");
}

fn update(dt) {
    if this.playing.is_empty() { return; }

    for skater in this.playing { skater.skate(); }
    this.it.seconds_as_it += dt;
    this.wait_left = clock::count_down(this.wait_left, dt);
    this.time_left = clock::count_down(this.time_left, dt);

    for skater in this.playing {
        if this.wait_left == 0.0 && skater != this.it && skater.position.distance_to(this.it.position) < TOUCHING {
            make_it(skater);
            audio.play("assets/sounds/common/thud.wav", #{ pitch: 1.6 });
            input.player(skater.number).rumble(0.5, 0.5, 0.2);
            break;
        }
    }
    show_times();
    if this.time_left == 0.0 { finish(); }
}

fn make_it(chosen) {
    this.it = chosen;
    this.wait_left = this.head_start;
    for skater in this.Skaters.children { skater.It.visible = skater == chosen; }
}

fn finish() {
    let least = this.playing.min_by(|skater| skater.seconds_as_it).seconds_as_it;
    let winners = this.playing.filter(|skater| skater.seconds_as_it == least);
    for skater in this.playing { skater.stand(); }
    this.playing = [];

    let card = this.Hud.Card;
    card.List.Title.text = if winners.len() == 1 { `${winners[0].name} wins!` } else { "A draw!" };
    card.List.Detail.text = `Only ${snapped(least, 0.1)} seconds as it. Another round?`;
    card.visible = true;
    card.List.Two.grab_focus();
    audio.play("assets/sounds/common/win.wav");
}

fn show_times() {
    this.Hud.Clock.text = to_int(ceil(this.time_left));
    for skater in this.Skaters.children {
        let bar = this.Hud.Times.children[skater.number - 1];
        bar.visible = skater.visible;
        bar.value = skater.seconds_as_it / this.round_time;
        bar.text = `${skater.name}   ${snapped(skater.seconds_as_it, 0.1)} s`;
    }
}
