// The order of a fight: the player's cards, then each enemy's move, until one side has fallen.

// Cards drawn at the start of each turn.
export let hand_size = tunable(5, 1, 8);

// While a card or the enemies act, the player waits.
let is_busy = true;

fn ready() {
    for id in Run.room().pack { this.Enemies.instantiate("assets/scenes/fight/enemy.toml", #{ id: id }); }
    for fighter in this.Enemies.children + [this.Hero] { fighter.on("pressed", || this.Aim.confirm(fighter)); }
    this.EndTurn.on("pressed", end_turn);
    this.DrawPile.on("pressed", || this.Hud.Viewer.open("viewer.draw", this.Hand.draw_pile));
    this.DiscardPile.on("pressed", || this.Hud.Viewer.open("viewer.discard", this.Hand.discard_pile));
    begin_turn();
}

fn update(dt) {
    this.Energy.Number.text = this.Hero.energy;
    this.DrawPile.text = tr("fight.draw", #{ count: this.Hand.draw_pile.len() });
    this.DiscardPile.text = tr("fight.discard", #{ count: this.Hand.discard_pile.len() });
    this.EndTurn.disabled = this.is_busy;
    if input.just_pressed(ACTION_END_TURN) { end_turn(); }
}

fn foes() { this.Enemies.children.filter(|enemy| enemy.health > 0) }

fn begin_turn() {
    this.Hero.begin_turn();
    await this.Hand.deal(this.hand_size);
    carry_on();
}

fn play(card, target) {
    let id = card.id;
    let info = card.info();
    let targets = if info.target == "all" { foes() } else { [target] };
    this.is_busy = true;
    this.Hero.energy -= info.cost;
    this.Hand.throw_away(card);
    for effect in info.effects { await this.Hero.perform(effect, targets); }
    // It joins the pile only now, so that a card which draws cannot draw itself.
    this.Hand.discard_pile.push(id);
    carry_on();
}

fn end_turn() {
    if this.is_busy { return; }
    this.is_busy = true;
    this.Aim.cancel();
    this.Hand.discard_all();
    this.Hero.end_turn();
    await 0.4;
    for enemy in foes() {
        if !is_over() { await enemy.take_turn(); }
    }
    if is_over() { finish(); } else { begin_turn(); }
}

fn is_over() { this.Hero.health == 0 || foes().is_empty() }

// Gives control back to the player, if there is still a fight to play.
fn carry_on() {
    if is_over() {
        finish();
        return;
    }
    this.is_busy = false;
    this.EndTurn.disabled = false;
    let playable = this.Hand.children.find(|card| scene.Hero.can_afford(card));
    if !this.Hud.Viewer.visible { (playable ?? this.EndTurn).grab_focus(); }
}

fn finish() {
    let has_won = this.Hero.health > 0;
    audio.play(if has_won { "assets/sounds/win.wav" } else { "assets/sounds/lose.wav" });
    await 1;
    if has_won { Run.win_fight(); } else { Run.finish(); }
}
