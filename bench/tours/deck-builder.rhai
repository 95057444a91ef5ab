// Plays the template from its title through a fight and a reward, and shows every card in both languages.

fn ready() { play(); }

fn play() {
    await 0.5;
    Run.start();
    await 0.5;
    Run.enter(0);
    await 0.1;
    while Run.screen == "fight" {
        if !scene.is_busy {
            let card = scene.Hand.children.find(|card| scene.Hero.can_afford(card));
            if card == () { scene.end_turn(); } else { play_card(card); }
        }
        await 0.3;
    }
    await 1;
    Run.go_to("map");
    await 0.3;
    scene.Hud.Viewer.open("viewer.deck", data("assets/data/cards.toml").keys());
    await 0.5;
    locale.current = "fr";
    await 0.5;
    Run.go_to("rest");
    await 0.5;
    if Run.wins == 1 { quit(); }
}

fn play_card(card) {
    scene.Aim.aim(card);
    scene.Aim.confirm(scene.Aim.targets()[0]);
}
