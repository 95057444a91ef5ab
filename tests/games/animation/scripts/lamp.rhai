let glow = 0.0;
let heard = [];

fn ready() {
    this.Motion.on("began", || this.heard.push("began"));
    this.Motion.on("peaked", |strength| this.heard.push(strength));
    this.Motion.on("ended", || this.heard.push("ended"));
}

fn open(gate) {
    await gate.Motion.play("open");
    this.heard.push("opened");
    await 0.5;
    this.heard.push("waited");
}
