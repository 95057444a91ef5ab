// After a fight, one of a few cards may join the deck.

const CARDS = data("assets/data/cards.toml");

// How many cards are offered.
export let choices = tunable(3, 1, 4);

fn ready() {
    let pool = CARDS.keys().filter(|id| "starter" !in CARDS[id]);
    for (id, index) in shuffled(pool).extract(0, this.choices) {
        let card = this.Cards.instantiate("assets/scenes/ui/card.toml", #{ id: id, scale: vec2(0, 1) });
        card.on("pressed", || pick(id));
        // The cards turn over one after the other.
        card.sequence([index * 0.12, card.tween("scale.x", 1, 0.3, "back_out")]);
    }
    this.Cards.children[0].grab_focus();
    this.Skip.on("pressed", || Run.go_to("map"));
}

fn pick(id) {
    audio.play("assets/sounds/spell.wav");
    Run.deck.push(id);
    Run.go_to("map");
}
