// The piles, and the hand that fans out between them. Its children are the cards in hand.

const MAX_CARDS = 10;

// The widest gap between two cards, and the widest that the fan gets, in pixels.
export let gap = tunable(118.0, 40, 140);
export let width = tunable(630.0, 200, 800);
// The radius of the circle that the cards stand on.
export let radius = tunable(1700.0, 500, 5000);

let draw_pile = shuffled(Run.deck);
let discard_pile = [];

fn deal(count) {
    for dealt in 0..count {
        if this.draw_pile.is_empty() {
            this.draw_pile = shuffled(this.discard_pile);
            this.discard_pile = [];
        }
        if this.draw_pile.is_empty() || this.children.len() >= MAX_CARDS { return; }
        let card = this.instantiate("assets/scenes/ui/card.toml", #{
            id: this.draw_pile.pop(),
            pivot: vec2(0.5, 1),
            position: this.to_local(scene.DrawPile.global_position),
            scale: vec2(0.2, 0.2),
        });
        scene.Aim.listen_to(card);
        audio.play("assets/sounds/card.wav", #{ pitch: random_range(0.9, 1.2) });
        await 0.07;
    }
}

// Each card glides toward its place, so the fan closes by itself when one leaves.
fn update(dt) {
    let weight = 1 - exp(-16 * dt);
    for card in this.children {
        let pose = pose_of(card);
        card.position = lerp(card.position, pose.position, weight);
        card.rotation = lerp(card.rotation, pose.rotation, weight);
        card.scale = lerp(card.scale, vec2(pose.scale, pose.scale), weight);
        card.z = pose.z;
        card.tint = if scene.Hero.can_afford(card) { "#ffffff" } else { "#9090a0" };
    }
}

fn pose_of(card) {
    let count = this.children.len();
    let x = (card.sibling_index - (count - 1) / 2.0) * min(this.gap, this.width / count);
    let is_chosen = card == scene.Aim.card;
    if is_chosen && scene.Aim.is_dragging {
        return #{ position: this.to_local(input.pointer) + vec2(0, 110), rotation: 0.0, scale: 0.7, z: 20 };
    }
    if is_chosen { return #{ position: vec2(x, -30), rotation: 0.0, scale: 1.1, z: 20 }; }
    if card.focused { return #{ position: vec2(x, -4), rotation: 0.0, scale: 1.15, z: 10 }; }
    #{ position: vec2(x, x * x / this.radius / 2 - 12), rotation: x / this.radius, scale: 0.95, z: 0 }
}

fn discard_all() {
    for card in this.children {
        this.discard_pile.push(card.id);
        throw_away(card);
    }
}

// Takes a card out of the hand at once, and lets it fly to the discard pile.
fn throw_away(card) {
    card.disabled = true;
    card.reparent(scene.DiscardPile);
    card.tween("scale", vec2(0.1, 0.1), 0.3);
    await card.tween("position", scene.DiscardPile.size / 2, 0.3, "quad_in");
    card.free();
}
