// The options for sound, the window and the language. They apply at each start.

fn ready() {
    for slider in [this.Master, this.Music, this.Effects] {
        let bus = slider.name.to_lower();
        slider.value = save.get(`volume.${bus}`, 1.0);
        audio.set_volume(bus, slider.value);
        slider.on("changed", |volume| {
            audio.set_volume(bus, volume);
            save.set(`volume.${bus}`, volume);
        });
    }

    window.fullscreen = save.get("fullscreen", false);
    this.Fullscreen.on("changed", |checked| {
        window.fullscreen = checked;
        save.set("fullscreen", checked);
    });
    window.vsync = save.get("vsync", true);
    this.Vsync.checked = window.vsync;
    this.Vsync.on("changed", |checked| {
        window.vsync = checked;
        save.set("vsync", checked);
    });

    // The engine itself keeps the language.
    this.Language.selected = locale.available.index_of(locale.current);
    this.Language.on("changed", |index| locale.current = locale.available[index]);
}

// A browser has its own way out of fullscreen.
fn update(dt) { this.Fullscreen.checked = window.fullscreen; }
