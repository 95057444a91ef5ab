import "tests/common" as common;

fn test_play_pause_die_and_keep_the_best_score() {
    common::tap("enter");
    step(60);
    common::tap("escape");
    assert(time.paused);
    common::tap("enter");
    assert(!time.paused);

    Run.add_score(70);
    scene.Actors.Player.hurt(Run.hearts, vec2(1, 0));
    step(150);
    assert_eq(scene.name, "GameOver");
    common::tap("enter");
    step(60);
    assert_eq([Run.score, Run.hearts], [0, Run.max_hearts]);

    relaunch();
    assert_eq(Run.best(), 70);
}

fn test_a_dash_passes_through_a_shot() {
    load_scene("assets/scenes/dungeon.toml");
    scene.Shots.instantiate("assets/scenes/spore.toml", #{ position: vec2(40, 0), rotation: PI });
    stick("left", vec2(1, 0));
    common::tap("space");
    step(30);
    assert_eq(Run.hearts, Run.max_hearts);
}
