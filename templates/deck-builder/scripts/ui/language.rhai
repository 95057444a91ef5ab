// A button that goes on to the next language.

fn ready() {
    this.on("pressed", || {
        let languages = locale.available;
        locale.current = languages[(languages.index_of(locale.current) + 1) % languages.len()];
    });
}
