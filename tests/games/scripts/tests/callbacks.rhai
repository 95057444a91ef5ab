import "scripts/util" as util;
import "tests/common" as common;

const CLOSE = 0.000001;

fn note_tick() { Log.note(time.tick); }

fn test_listeners_hear_a_signal_at_once_in_order_with_the_arguments_they_take() {
    scene.Boss.on("hurt", |hp, damage| Log.note([hp, damage]));
    scene.Boss.on("healed", || Log.note("another signal"));
    scene.Slime.on("hurt", || Log.note("another node"));
    scene.Boss.on("hurt", |hp| Log.note(hp));
    scene.Boss.on("hurt", note_tick);
    scene.Boss.hurt(3);
    assert_eq(Log.take(), [[18, 3], 18, 0]);
}

fn test_a_callback_runs_on_the_node_that_registered_it() {
    scene.Slime.listen_to(Log);
    scene.Boss.listen_to(Log);
    scene.Boss.report_after(scene.Slime, 0);
    Log.emit("alarm", 2);
    step(1);
    assert_eq(Log.take(), ["Slime hears 2", "Boss hears 2", "Boss"]);
}

fn test_callbacks_end_with_the_node_that_registered_them() {
    scene.Boss.listen_to(Log);
    scene.Boss.report_after(Log, 0.1);
    scene.Boss.free();
    step(30);
    Log.emit("alarm", 1);
    assert_eq(Log.take(), []);
}

fn test_tasks_end_with_the_node_that_they_are_on() {
    scene.Slime.report_after(scene.Boss, 0.1);
    scene.Boss.tween("position.x", 9, 0.1).on("finished", note_tick);
    scene.Boss.sequence([0.1, note_tick]);
    scene.Boss.free();
    step(30);
    assert_eq(Log.take(), []);
}

fn test_listeners_may_change_while_a_signal_is_out() {
    scene.on("go", || {
        scene.Slime.target.cancel();
        scene.on("go", || Log.note("new"));
    });
    scene.Slime.target = scene.on("go", || Log.note("cancelled"));
    scene.on("go", || Log.note("old"));
    scene.emit("go");
    scene.emit("go");
    assert_eq(Log.take(), ["old", "old", "new"]);
}

fn test_many_listeners_hear_in_order_while_some_cancel_others() {
    scene.Slime.target = [];
    for index in 0..30 {
        scene.Slime.target.push(scene.on("go", || {
            Log.note(index);
            if index % 7 == 0 { scene.Slime.target[index + 1].cancel(); }
        }));
    }
    let heard = [];
    for index in 0..30 { if index % 7 != 1 { heard.push(index); } }
    for round in 0..2 {
        scene.emit("go");
        assert_eq(Log.take(), heard);
    }
}

fn note_all(a) { Log.note([a]); }
fn note_all(a, b) { Log.note([a, b]); }
fn note_pair(a, b) { Log.note([a, b]); }

fn test_a_named_listener_takes_as_many_arguments_as_it_can() {
    scene.on("go", "note_all");
    scene.on("go", Fn("note_pair").curry(0));
    scene.emit("go", 1);
    scene.emit("go", 1, 2, 3);
    assert_eq(Log.take(), [[1], [0, 1], [1, 2], [0, 1]]);
}

fn test_a_listener_outlasts_thousands_that_are_cancelled() {
    scene.on("go", note_tick);
    for count in 0..3000 { scene.on(if count % 2 == 0 { "go" } else { `go ${count}` }, note_tick).cancel(); }
    scene.emit("go");
    scene.emit("go 1");
    assert_eq(Log.take(), [0]);
}

fn test_each_listener_gets_its_own_copy_of_an_argument() {
    for listener in 0..2 { scene.on("go", |items| { items.push(0); Log.note(items.len()); }); }
    scene.emit("go", [1]);
    assert_eq(Log.take(), [2, 2]);
}

fn test_a_callback_takes_copies_of_what_it_captures() {
    let count = 0;
    for index in 0..3 {
        count += 10;
        scene.after(0, || { count += index; Log.note(count); });
    }
    step(1);
    assert_eq([Log.take(), count], [[10, 21, 32], 30]);
}

fn test_a_callback_keeps_its_copies_between_calls() {
    let count = 0;
    scene.every(0.1, || { count += 1; Log.note(count); });
    step(18);
    assert_eq(Log.take(), [1, 2, 3]);
}

fn test_a_callback_may_be_a_functions_name_or_come_from_a_module() {
    scene.Boss.hp = 1;
    scene.Boss.heal_later(0.5);
    scene.after(0.5, "note_tick");
    scene.after(0.5, Fn("note_tick"));
    util::note_later(scene, 0.5);
    step(60);
    assert_eq([scene.Boss.hp, Log.lines.len(), Log.lines[0], Log.lines[1]], [20, 3, 30, 30]);
}

fn test_every_keeps_its_beat_without_drift() {
    scene.every(0.025, || Log.score += 1);
    scene.every(0.25, note_tick);
    step(60);
    assert_eq(Log.take(), [15, 30, 45, 60]);
    step(540);
    assert_eq(Log.score, 400);
}

fn test_a_timer_can_cancel_itself() {
    scene.Slime.target = scene.every(0.001, || { note_tick(); scene.Slime.target.cancel(); });
    step(5);
    assert_eq(Log.take(), [1]);
}

fn test_a_timer_made_by_a_timer_waits_for_the_next_tick() {
    scene.after(0, || scene.after(0, note_tick));
    step(5);
    assert_eq(Log.take(), [2]);
}

fn test_finished_comes_once_and_not_after_cancel() {
    let timer = scene.after(0.1, || Log.note("timer"));
    timer.on("finished", note_tick);
    let cancelled = scene.after(0.1, || Log.note("cancelled"));
    cancelled.on("finished", note_tick);
    cancelled.cancel();
    step(20);
    timer.cancel();
    assert_eq(Log.take(), ["timer", 6]);
}

fn test_a_tween_moves_numbers_vectors_colours_and_fields() {
    let boss = scene.Boss;
    boss.tween("tint.a", 0, 1, "linear").on("finished", note_tick);
    boss.tween("position", vec2(10, 20), 1);
    boss.tween("Body.tint", "#000000", 1);
    boss.tween("hp", 10, 1);
    boss.tween("stats.last.x", 4, 1, "quad_in");
    step(30);
    assert_near(boss.tint.a, 0.5, CLOSE);
    assert_near(boss.position, vec2(5, 10), CLOSE);
    assert_near(boss.Body.tint, color(0.5, 0.5, 0.5), CLOSE);
    assert_near(boss.stats.last.x, 1, CLOSE);
    assert_eq(boss.hp, 15);
    step(40);
    assert_eq([boss.tint.a, boss.position, boss.hp, Log.take()], [0.0, vec2(10, 20), 10, [60]]);
}

fn test_a_tween_of_one_part_leaves_the_others_to_change() {
    let boss = scene.Boss;
    boss.tween("position.y", 60, 1);
    boss.tween("tint.g", 0, 1);
    boss.tween("rotation", 2, 1);
    scene.tween("tint", "#000000", 1);
    step(15);
    boss.position.x = 7;
    boss.tint.r = 0.25;
    step(15);
    assert_near(boss.position, vec2(7, 30), CLOSE);
    assert_near(boss.tint, color(0.25, 0.5, 1), CLOSE);
    assert_near(boss.rotation, 1, CLOSE);
    assert_near(scene.tint, color(0.5, 0.5, 0.5), CLOSE);
}

fn test_a_cancelled_tween_leaves_the_value_where_it_is() {
    let tween = scene.tween("position.x", 60, 1);
    step(10);
    tween.cancel();
    step(10);
    assert_near(scene.position.x, 10, CLOSE);
}

fn test_making_a_tween_changes_nothing_yet() {
    scene.Boss.rotation = 0.3;
    scene.Boss.tween("rotation_degrees", 90, 0);
    assert_eq(scene.Boss.rotation, 0.3);
    step(1);
    assert_eq(scene.Boss.rotation_degrees, 90.0);
}

fn test_a_sequence_takes_its_steps_in_turn() {
    let boss = scene.Boss;
    let steps = [note_tick, 0.5, boss.tween("position.x", 30, 0.5), note_tick, boss.tween("position.x", 0, 1)];
    boss.sequence(steps).on("finished", note_tick);
    for x in [0, 30, 15, 0] {
        step(30);
        assert_near(boss.position.x, x, CLOSE);
    }
    assert_eq(Log.take(), [1, 60, 120]);
}

fn test_a_sequence_waits_for_a_task_that_a_step_makes_only_if_it_is_a_step() {
    scene.sequence([|| scene.tween("position.x", 60, 1), note_tick, scene.sequence([0.5]), note_tick]);
    step(60);
    assert_eq(Log.take(), [1, 30]);
}

fn test_cancelling_a_sequence_cancels_its_tweens() {
    let sequence = scene.sequence([scene.tween("position.x", 60, 1), scene.tween("position.y", 60, 1), note_tick]);
    step(10);
    sequence.cancel();
    step(200);
    assert_near(scene.position, vec2(10, 0), CLOSE);
    assert_eq(Log.take(), []);
}

fn test_mistakes_are_refused_where_they_are_made() {
    let wrong = |name| name + "x";
    common::fails(|| scene.after(1, wrong.call("note_tick")), "did you mean `note_tick`");
    common::fails(|| scene.tween(wrong.call("position"), 1, 1), "did you mean `position`");
    common::fails(|| scene.tween("position.x", 1, 1, wrong.call("sine_out")), "did you mean `sine_out`");
    common::fails(|| scene.tween("position", 1, 1), "cannot be tweened");
    common::fails(|| scene.add("Camera").tween("zoom", -1, 1), "cannot set `zoom`");
    common::fails(|| scene.every(0, note_tick), "at least 0.001 seconds");
    common::fails(|| scene.sequence([true]), "callbacks, seconds and tweens");
}

fn test_a_listener_is_refused_as_a_step() {
    common::fails(|| scene.sequence([scene.on("opened", || ()), 1]), "never finishes");
}
