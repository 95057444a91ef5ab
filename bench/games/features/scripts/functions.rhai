// Functions that need no node.

const SCORES = [5, 3, 9, 1, 7, 2, 8, 6];

fn features() {
    let functions = [
        ["data", |at, tick| data("assets/items.toml").sword.price],
        ["files", |at, tick| files("assets")],
        ["tr", |at, tick| tr("apples", #{ count: tick })],
        ["escape_markup", |at, tick| escape_markup("a [name] of the player's")],
        ["noise", |at, tick| noise(at / 50, tick)],
        ["generator", |at, tick| generator(tick).shuffled(SCORES)],
        ["sort_by_key", |at, tick| {
            let scores = SCORES;
            scores.sort_by_key(|score| (score + tick) % 10);
            scores.join(",")
        }],
        ["min_by", |at, tick| SCORES.min_by(|score| abs(score - tick)) + SCORES.sum()],
        ["snapped", |at, tick| snapped(wrap(at, vec2(0, 0), vec2(64, 64)), 8) * smoothstep(0, 20, tick)],
        ["save.set", |at, tick| save.set(`cell ${at}`, #{ seen: tick, at: at })],
        ["time.date", |at, tick| time.date().hour],
        ["input.touches", |at, tick| input.touches],
    ];
    functions.map(|entry| [entry[0], |holder, size| (), |parent, at, i| at, entry[1]])
}
