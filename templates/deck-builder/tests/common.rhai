// What a player does, for the tests to share.

fn middle(control) { control.to_global(control.size / 2) }

fn tap(binding) {
    press(binding);
    release(binding);
    step(2);
}

fn click(control) {
    point_at(middle(control));
    step(1);
    tap("mouse:left");
}

fn drag(card, to) {
    point_at(middle(card));
    step(1);
    press("mouse:left");
    step(1);
    point_at(to);
    step(10);
    release("mouse:left");
    step(1);
}

// Waits until the player may act and the cards lie still, or the fight has ended.
fn settle() {
    await || !scene.has("is_busy") || !scene.is_busy;
    step(20);
}

fn start_fight(deck, pack) {
    Run.deck = deck;
    Run.floors[0][0].pack = pack;
    Run.enter(0);
    step(1);
    await settle();
}
