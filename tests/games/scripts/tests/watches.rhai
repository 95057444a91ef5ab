import "tests/common" as common;

fn test_a_watch_runs_now_and_once_after_each_tick_with_a_change() {
    let boss = scene.Boss;
    let task = boss.watch("hp", |hp, before| Log.note([hp, before]));
    assert_eq(Log.take(), [[20, 20]]);
    boss.hp = 5;
    boss.hp = 7;
    step(3);
    assert_eq(Log.take(), [[7, 20]]);
    boss.hp = 1;
    boss.hp = 7;
    step(1);
    task.cancel();
    boss.hp = 2;
    step(1);
    assert_eq(Log.take(), []);
}

fn test_it_sees_tweens_components_and_changes_inside_arrays() {
    let boss = scene.Boss;
    boss.watch("position.x", |x| Log.note(x));
    boss.watch("route", |route| Log.note(route.len()));
    Log.take();
    boss.tween("position.x", 4, 0);
    boss.position.y = 9;
    boss.route.push(vec2(0, 0));
    time.paused = true;
    step(1);
    assert_eq(Log.take(), [3]);
    time.paused = false;
    step(1);
    assert_eq(Log.take(), [4.0]);
}

fn test_it_ends_with_the_node_and_rewinds() {
    let task = scene.Boss.watch("hp", |hp| Log.note(hp));
    scene.Boss.after(0.05, || scene.Boss.hp = 1);
    step(5);
    rewind(4);
    step(4);
    assert_eq(Log.take(), [20, 1]);
    scene.Boss.free();
    step(1);
    assert(!task.running);
}

fn test_a_name_that_the_node_lacks_is_an_error() {
    let name = "hpp";
    common::fails(|| scene.Boss.watch(name, || 0), "hpp");
}
