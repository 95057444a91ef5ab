// Writes rules from effects, so that a card's text can never disagree with what it does.

const EFFECTS = data("assets/data/effects.toml");

fn sentence(effect) {
    let text = tr(`effect.${effect.kind}`, #{ count: effect.amount });
    if "times" in effect { text += "\n" + tr("effect.times", #{ count: effect.times }); }
    text
}

fn rules(card) {
    let lines = card.effects.map(|effect| sentence(effect));
    if card.target == "all" { lines.insert(0, tr("effect.all")); }
    lines.join("\n")
}

// One line for each status among these kinds of effect.
fn glossary(kinds) {
    kinds.filter(|kind| "status" in EFFECTS[kind]).map(|kind| tr(`help.${kind}`))
}
