// Shows a pile of cards in a grid that scrolls.

// The control that gets the focus back.
let opener = ();

fn ready() { this.Close.on("pressed", close); }

fn update(dt) {
    if this.visible && input.just_pressed(ACTION_UI_CANCEL) { close(); }
}

fn open(heading, ids) {
    // Sorting keeps the order of the draw pile a secret.
    ids.sort();
    for id in ids { this.Window.Cards.instantiate("assets/scenes/ui/card.toml", #{ id: id }); }
    this.Heading.text = heading;
    this.Window.scroll = vec2(0, 0);
    this.visible = true;
    this.opener = focused_control();
    this.Close.grab_focus();
}

fn close() {
    for card in this.Window.Cards.children { card.free(); }
    this.visible = false;
    if this.opener?.alive ?? false { this.opener.grab_focus(); }
}
