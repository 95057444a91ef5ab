// TopDown's rules, in a cave that is won with the last gem.

extends "scripts/top_down/game";

fn collect(kind) {
    base::collect(kind);
    if this.gems == this.gems_seen { finish(true); }
}

fn title(has_won) { if has_won { "The cave is picked clean!" } else { "The cave wins this time" } }
