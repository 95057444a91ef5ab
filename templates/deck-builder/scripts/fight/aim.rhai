// Choosing a card and its target: by a drag, by two clicks or taps, or with the focus.

// How far the pointer must move for a press to become a drag, in pixels.
const DRAG_DISTANCE = 12.0;
// A card with only one possible outcome may be dropped anywhere above this height.
const TABLE_EDGE = 340.0;

// The chosen card, if any.
let card = ();
// Where the pointer went down on it, for as long as it stays down.
let grip = ();
let is_dragging = false;

fn listen_to(card) {
    card.on("pointer_pressed", |button| if button == "mouse:left" { grab(card); });
    card.on("pointer_released", let_go);
    card.on("pressed", || aim(card));
}

fn update(dt) {
    if input.just_pressed(ACTION_UI_CANCEL) { cancel(); }
    if this.grip != () && input.pointer.distance_to(this.grip) > DRAG_DISTANCE {
        this.is_dragging = true;
        // The fighters under the card must still feel the pointer.
        this.card.blocks_pointer = false;
    }
}

fn choose(card) {
    if scene.is_busy { return false; }
    cancel();
    if scene.Hero.can_afford(card) { this.card = card; }
    this.card != ()
}

fn grab(card) {
    if choose(card) { this.grip = input.pointer; }
}

fn aim(card) {
    if !scene.Hero.can_afford(card) { scene.Hero.say("fight.tired"); }
    if choose(card) { targets()[0].grab_focus(); }
}

fn let_go() {
    this.grip = ();
    if !this.is_dragging { return; }
    let target = pointed_target();
    if target == () { cancel(); } else { confirm(target); }
}

fn targets() { if this.card.info().target == "self" { [scene.Hero] } else { scene.foes() } }

fn pointed_target() {
    let needs_no_aim = targets().len() == 1 || this.card.info().target == "all";
    if needs_no_aim && input.pointer.y < TABLE_EDGE { targets()[0] } else { targets().find(|target| target.hovered) }
}

fn confirm(target) {
    if this.card == () || target !in targets() { return; }
    let card = this.card;
    cancel();
    scene.play(card, target);
}

fn cancel() {
    if this.card == () { return; }
    this.card.blocks_pointer = true;
    this.card.grab_focus();
    this.card = ();
    this.grip = ();
    this.is_dragging = false;
}

// A marker bobs over each possible target, and is bright over those that would be hit.
fn draw(canvas) {
    if this.card == () { return; }
    let aimed = if this.is_dragging { pointed_target() } else { focused_control() };
    for target in targets() {
        let is_hit = aimed == target || (this.card.info().target == "all" && aimed in targets());
        let tip = target.global_position + vec2(target.size.x / 2, sin(time.seconds * 8) * 4 - 8);
        canvas.polygon([tip, tip + vec2(-12, -16), tip + vec2(12, -16)], if is_hit { "#ffc24d" } else { "#ffffff50" });
    }
}
