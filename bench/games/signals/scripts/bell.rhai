let heard = 0;

fn listen_to(other) {
    other.on("rang", hear);
    this.parent.on("hour", hear);
}

fn hear(amount) {
    this.heard += amount;
}
