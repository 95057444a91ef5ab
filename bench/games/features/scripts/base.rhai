export let leader = node_path("..");
export let picture = file("assets/dot.png");

let laps = 0;

fn lap() {
    await 0.05;
    this.laps += 1;
}
