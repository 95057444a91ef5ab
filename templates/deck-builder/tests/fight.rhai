import "tests/common" as player;

fn test_a_whole_fight_is_won_with_the_pointer() {
    player::click(scene.Menu.Start);
    player::click(scene.Rooms.children[0]);
    await player::settle();
    while scene.name == "Fight" {
        let card = scene.Hand.children.find(|card| scene.Hero.can_afford(card));
        if card == () { player::click(scene.EndTurn); } else { player::drag(card, player::middle(scene.foes()[0])); }
        await player::settle();
    }
    assert_eq(scene.name, "Reward");
    step(40);
    player::click(scene.Cards.children[1]);
    assert_eq([scene.name, Run.deck.len(), Run.wins], ["Map", 11, 1]);
}

fn test_a_card_dropped_on_nothing_comes_back() {
    await player::start_fight(["jab"], ["toad", "toad"]);
    player::drag(scene.Hand.children[0], vec2(380, 200));
    assert_eq([scene.Hand.children.len(), scene.Hero.energy], [1, 3]);
}

fn test_a_card_is_dropped_on_the_second_enemy() {
    await player::start_fight(["jab"], ["toad", "toad"]);
    player::drag(scene.Hand.children[0], player::middle(scene.foes()[1]));
    await player::settle();
    assert_eq(scene.foes().map(|foe| foe.health), [24, 18]);
}

fn test_two_taps_of_a_finger_play_a_card() {
    await player::start_fight(["jab"], ["toad", "toad"]);
    for control in [scene.Hand.children[0], scene.foes()[1]] {
        touch(1, player::middle(control));
        step(3);
        lift(1);
        step(3);
    }
    await player::settle();
    assert_eq(scene.foes().map(|foe| foe.health), [24, 18]);
}

fn test_a_pad_picks_a_card_and_a_target() {
    await player::start_fight(["jab"], ["toad", "toad"]);
    for button in ["pad:south", "pad:dpad_right", "pad:south"] { player::tap(button); }
    await player::settle();
    assert_eq(scene.foes().map(|foe| foe.health), [24, 18]);
}

fn test_the_focus_walks_along_a_full_hand() {
    await player::start_fight(Run.deck, ["toad", "toad"]);
    await scene.Hand.deal(4);
    step(20);
    for card in scene.Hand.children {
        assert_eq(focused_control(), card);
        player::tap("right");
        step(10);
    }
}

fn test_statuses_change_a_blow() {
    await player::start_fight(["jab"], ["toad"]);
    let toad = scene.foes()[0];
    scene.Hero.add_status("might", 2);
    toad.add_status("exposed", 1);
    toad.add_status("block", 5);
    await scene.play(scene.Hand.children[0], toad);
    assert_eq(toad.health, 24 - ((6 + 2) * 3 / 2 - 5));
}

fn test_the_open_viewer_keeps_keys_from_the_fight() {
    await player::start_fight(["jab"], ["toad"]);
    player::tap("v");
    player::tap("e");
    assert(scene.Hud.Viewer.visible && !scene.is_busy);
    player::tap("escape");
    player::tap("e");
    assert(scene.is_busy);
}
