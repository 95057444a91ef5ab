// A small game, which is timed from its launch to its exit after one tick.

// How many coins.
export let size = 20;

fn ready() {
    print("start");
    for i in 0..this.size { this.instantiate("assets/scenes/coin.toml", #{ position: vec2(40 + i * 24, 0) }); }
}

fn update(dt) {
    let coins = group("coins").len();
    this.Hud.Score.text = `${coins} left`;
    print("end");
    print(coins);
}
