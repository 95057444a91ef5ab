// Pauses the game until the player picks one of the choices. Each has a `name`, and a closure to `apply`.
fn offer(title, choices) {
    time.paused = true;
    this.visible = true;
    this.List.Title.text = title;
    for old in this.List.Choices.children { old.free(); }
    for (choice, index) in choices {
        let button = this.List.Choices.add("Button", #{ text: choice.name });
        button.on("pressed", || pick(choice));
        if index == 0 { button.grab_focus(); }
    }
}

fn pick(choice) {
    time.paused = false;
    this.visible = false;
    choice.apply.call(scene.Player);
}
