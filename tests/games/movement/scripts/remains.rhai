// Notes where its node is when it is removed.
let log = ();

fn freed() { this.log.heard.push(this.global_position); }
