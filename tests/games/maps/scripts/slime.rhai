export let health = 3;
export let speed = 1.0;
export let mood = "Calm";
export let colour = color("#ffffff");
export let home = vec2(0, 0);
export let size = vec2(1, 1);
export let points = [];

let readied = 0;

fn ready() { this.readied += 1; }
