// A fire, where the hero chooses between healing now and being sturdier for good.

// The health that sleep gives back.
export let healing = tunable(18, 0, 50);
// The maximum health that keeping watch adds.
export let growth = tunable(6, 0, 20);

fn ready() {
    this.Choices.Sleep.on("pressed", || leave(this.healing, 0));
    this.Choices.Train.on("pressed", || leave(this.growth, this.growth));
}

fn update(dt) {
    this.Choices.Sleep.text = tr("rest.sleep", #{ count: this.healing });
    this.Choices.Train.text = tr("rest.train", #{ count: this.growth });
}

fn leave(health, max_health) {
    audio.play("assets/sounds/spell.wav");
    Run.max_health += max_health;
    Run.health = min(Run.health + health, Run.max_health);
    Run.go_to("map");
}
