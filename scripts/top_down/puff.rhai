// Bursts once, and goes when its sparks have.

fn ready() {
    this.burst(22);
    this.after(this.lifetime, || this.free());
}
