// Shows how the run went.

fn ready() {
    this.Menu.Result.text = `Floor ${Run.depth}, score ${Run.score}`;
    this.Menu.Best.text = if Run.score >= Run.best() { "Your best yet!" } else { `Best score ${Run.best()}` };
    this.Menu.Again.on("pressed", || Run.begin());
    this.Menu.Title.on("pressed", || Curtain.go_to("assets/scenes/ui/title.toml"));
}
