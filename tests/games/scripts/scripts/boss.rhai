// Functions that wait, for tests/awaiting.rhai.
let awake = false;

fn nap(seconds) {
    Log.note(`down ${time.tick}`);
    await seconds;
    Log.note(`up ${time.tick}`);
    seconds
}

fn relay(operand) { Log.note(await operand); }

fn volley(shots) {
    let hits = 0;
    for shot in 0..shots {
        await 0;
        hits += shot;
    }
    hits
}

fn attack() {
    await 0.05;
    await this.tween("position.x", 6, 0.05);
    let choice = await this.signal("chosen");
    await || this.awake;
    let hits = await this.volley(4);
    Log.note([this.position.x, choice, hits]);
}

fn slide() { await this.tween("position.x", 60, 1); }

fn slide_twice() { await slide(); }

fn beat(seconds) {
    loop {
        await seconds;
        Log.score += 1;
    }
}

fn maybe(waits) {
    if waits { await 0; }
    "done"
}

fn guarded(operand) {
    try { await operand; } catch (error) { Log.note(`${error}`); }
    await 0;
    Log.note("went on");
}

fn countdown(left) {
    if left == 0 { await 0; return 0; }
    1 + (await countdown(left - 1))
}
