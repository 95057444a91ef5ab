// The bar along the top, which shows how the run stands.

fn ready() {
    this.Top.Items.Deck.on("pressed", view_deck);
    this.Top.Items.Menu.on("pressed", || change_scene("assets/scenes/screens/title.toml"));
}

fn update(dt) {
    let items = this.Top.Items;
    items.Health.text = `${Run.health} / ${Run.max_health}`;
    items.Floor.text = tr("hud.floor", #{ floor: Run.trail.len(), floors: Run.floors.len() });
    items.Deck.text = tr("hud.deck", #{ count: Run.deck.len() });
    if input.just_pressed(ACTION_VIEW_DECK) { view_deck(); }
}

fn view_deck() { this.Viewer.open("viewer.deck", Run.deck); }
