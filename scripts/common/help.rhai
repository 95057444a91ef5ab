// A label that names the controls as they are bound now.

import "scripts/common/keys" as keys;

// What it says. An action in braces, such as {ui_left}, stands for its key.
export let line = "";

fn ready() {
    // Controls are rebound in a pause, and nothing signals it, so it looks again now and then.
    this.runs_when_paused = true;
    loop {
        say(this.line);
        await 0.25;
    }
}

fn say(line) {
    this.line = line;
    this.text = keys::named_in(line);
}
