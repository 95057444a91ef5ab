// Waits for another function, and then for a time.

export let steps = 2;
// In seconds.
export let rest = 0.1;

let walked = 0;

fn ready() {
    loop {
        let leg = await walk(this.steps);
        this.walked += leg;
        await this.rest;
    }
}

fn walk(steps) {
    for step in 0..steps {
        await 0;
        this.position.x += 1;
    }
    steps
}
