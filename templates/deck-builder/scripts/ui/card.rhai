// Shows one card. What a press on it means is up to whoever made it.

import "scripts/wording" as wording;

const CARDS = data("assets/data/cards.toml");

// Its key in the file of cards.
export let id = "jab";

fn info() { CARDS[this.id] }

fn ready() {
    if info().style == "rare" { this.Art.shader = "assets/shaders/sheen.wgsl"; }
    refresh();
    this.on("language_changed", refresh);
}

// An edit of the data file reloads this script, and so reaches the cards that are on the table.
fn reloaded() { refresh(); }

fn refresh() {
    let card = info();
    this.style = card.style;
    this.Art.texture = card.art;
    this.Title.text = `card.${this.id}`;
    this.Cost.Number.text = card.cost;
    this.Rules.text = wording::rules(card);
    this.tooltip = wording::glossary(card.effects.map(|effect| effect.kind)).join("\n");
}
