// Notes its own node's signals.
let heard = [];

fn ready() {
    this.on("entered", |node| this.heard.push(`+${node.name}`));
    this.on("exited", |node| this.heard.push(`-${node.name}`));
}
