let launches = save.get("launches", 0) + 1;

fn ready() {
    save.set("launches", this.launches);
}
