// One upgrade for sale, which describes itself while the player stands at it.
import "scripts/effects" as effects;

let upgrade = ();

fn ready() {
    this.Icon.frame = this.upgrade.icon;
    this.Price.text = this.upgrade.price;
    this.About.text = `[color=#ffd75e]${this.upgrade.name}[/color]${"\n"}${this.upgrade.text}`;
}

fn update(dt) {
    let player_is_here = !this.overlapping().is_empty();
    this.About.visible = player_is_here;
    this.Price.color = if Run.coins >= this.upgrade.price { "#ffd75e" } else { "#e0455a" };
    if player_is_here && input.just_pressed(ACTION_BUY) { sell(); }
}

fn sell() {
    if Run.buy(this.upgrade) {
        effects::sound("assets/sounds/chime.wav");
        effects::burst(this.global_position, "#ffd75e", 24);
        this.free();
    } else {
        effects::sound("assets/sounds/hit.wav");
        effects::flash(this);
    }
}
