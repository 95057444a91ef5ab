// The end of a run, won or lost.

fn ready() {
    let has_won = Run.health > 0;
    this.Heading.text = if has_won { "ending.won" } else { "ending.lost" };
    this.Summary.text = tr("ending.fights", #{ count: Run.wins });
    this.Backdrop.tween("tint", if has_won { "#ffd8b0" } else { "#282838" }, 2);
    this.Menu.on("pressed", || change_scene("assets/scenes/screens/title.toml"));
}
