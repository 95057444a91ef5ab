// Callbacks take copies of what they capture, so tests have them write here.
let lines = [];
let score = 0;

fn note(line) { this.lines.push(line); }

// The lines since the last call.
fn take() {
    let lines = this.lines;
    this.lines.clear();
    lines
}
