// An icon with a number, for a status or an intent.

const EFFECTS = data("assets/data/effects.toml");

fn display(kind, number) {
    this.Icon.texture = EFFECTS[kind].icon;
    this.Number.text = number;
}
