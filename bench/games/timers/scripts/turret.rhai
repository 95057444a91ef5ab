// One timer that repeats, and one that is made anew each time that it ends.

// Between two shots, in seconds.
export let period = 1.0;

// Makes a wait just short of whole ticks. A chain of them carries leftover time, and Godot's does not.
const ROUNDING = 0.629 / 60.0;

let shots = 0;
let scans = 0;

fn ready() {
    this.every(this.period, || this.shots += 1);
    scan();
}

fn scan() {
    this.scans += 1;
    this.after(this.period + ROUNDING + this.scans % 4 * 0.1, scan);
}
