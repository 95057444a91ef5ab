// Wakes in every tick.

export let stride = 1;

let distance = 0;

fn ready() {
    let steps = 0;
    loop {
        await 0;
        steps += 1;
        this.distance += this.stride + steps % 3;
    }
}
