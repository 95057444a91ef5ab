import "tests/common" as player;
import "scripts/wording" as wording;

fn test_a_run_goes_on_after_a_restart_with_the_same_hand() {
    Run.health = 31;
    await player::start_fight(Run.deck, ["cap"]);
    let hand = scene.Hand.children.map(|card| card.id);
    relaunch();
    player::click(scene.Menu.Resume);
    await player::settle();
    assert_eq([scene.Hero.health, scene.foes()[0].id], [31, "cap"]);
    assert_eq(scene.Hand.children.map(|card| card.id), hand);
}

fn test_a_lost_run_cannot_be_continued() {
    Run.health = 1;
    await player::start_fight(["jab"], ["toad"]);
    while scene.name == "Fight" {
        player::tap("e");
        await player::settle();
    }
    assert_eq(scene.Heading.text, "ending.lost");
    assert(!Run.can_resume());
}

fn test_rules_have_plurals_in_both_languages() {
    assert_eq(wording::sentence(#{ kind: "draw", amount: 1 }), "Draw a card.");
    player::click(scene.Menu.Language);
    assert_eq(wording::sentence(#{ kind: "draw", amount: 2 }), "Pioche [b]2[/b] cartes.");
}

fn test_the_viewer_scrolls_through_a_large_deck() {
    Run.deck += data("assets/data/cards.toml").keys();
    Run.go_to("map");
    step(1);
    player::tap("v");
    let viewer = scene.Hud.Viewer;
    point_at(player::middle(viewer));
    player::tap("mouse:wheel_down");
    step(20);
    assert(viewer.Window.scroll.y > 0);
    player::tap("escape");
    assert(!viewer.visible);
}

fn test_every_card_and_enemy_has_a_picture_and_a_name() {
    await player::start_fight(["jab"], data("assets/data/enemies.toml").keys());
    for enemy in scene.foes() { assert(!enemy.tooltip.contains("fighter."), enemy.id); }
    for id in data("assets/data/cards.toml").keys() {
        let card = scene.instantiate("assets/scenes/ui/card.toml", #{ id: id });
        assert(card.Title.shown_text != card.Title.text, id);
    }
}
