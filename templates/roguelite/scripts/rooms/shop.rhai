// Lays out a few of the upgrades, each at most once.
extends "scripts/rooms/room";

const UPGRADES = data("assets/data/upgrades.toml").upgrades;
const PLACES = [vec2(-84, 8), vec2(-28, 8), vec2(28, 8), vec2(84, 8)];

fn visit() {
    let stock = shuffled(UPGRADES);
    for place in PLACES {
        this.Wares.instantiate("assets/scenes/ware.toml", #{ position: place, upgrade: stock.pop() });
    }
}
