// Timers and tweens that follow, or cut across, one another.
const CLOSE = 0.000001;

let count = 0;

fn ring_after(seconds) { scene.after(seconds, || { this.count += 1; ring_after(seconds); }); }

fn test_a_chain_of_timers_keeps_time_with_every() {
    for seconds in [0.13, 0.005] {
        restart_scene();
        step(1);
        this.count = 0;
        Log.score = 0;
        ring_after(seconds);
        scene.every(seconds, || Log.score += 1);
        for second in 0..5 {
            step(60);
            assert_eq(this.count, Log.score);
        }
    }
}

fn test_a_chain_of_timers_that_do_not_wait_takes_one_tick_each_and_saves_up_no_time() {
    ring_after(0);
    scene.after(0, || scene.after(0.5, || Log.note(time.tick)));
    step(40);
    assert_eq([this.count, Log.take()], [40, [31]]);
}

fn walk(node) { node.tween("position.x", node.position.x + 13, 0.13).on("finished", || walk(node)); }
fn stride(node) { node.sequence([node.tween("position.x", node.position.x + 13, 0.13), || stride(node)]); }
fn plod(node) { node.sequence([|| node.position.x += 13, 0.13, || plod(node)]); }

fn test_a_chain_of_tweens_moves_evenly_in_every_tick() {
    let nodes = [scene.add("Node"), scene.add("Node"), scene.add("Node")];
    walk(nodes[0]);
    stride(nodes[1]);
    plod(nodes[2]);
    for tick in 1..=600 {
        step(1);
        for index in 0..2 { assert_near(nodes[index].position.x, tick * 100.0 / 60, CLOSE); }
    }
    assert_eq(nodes[2].position.x, 77.0 * 13);
}

fn test_a_tween_started_by_a_timer_follows_the_one_before_exactly() {
    for seconds in [0.5, 0.13, 0.007] {
        let walker = scene.add("Node");
        walker.every(seconds, || walker.tween("position.x", walker.position.x + 32 * seconds, seconds));
        step(630);
        assert_near(walker.position.x, 32 * (10.5 - seconds), CLOSE);
    }
}

fn spin() { scene.sequence([|| this.count += 1, || spin()]); }

fn test_a_sequence_that_never_waits_runs_once_a_tick() {
    spin();
    step(10);
    assert_eq(this.count, 10);
}

fn test_a_timer_that_is_due_as_the_game_pauses_rings_after_the_pause() {
    scene.after(0.1, || time.paused = true);
    scene.after(0.1, || this.count += 1);
    step(20);
    assert_eq(this.count, 0);
    time.paused = false;
    step(1);
    assert_eq(this.count, 1);
}

fn test_the_tasks_of_a_freed_node_stop_at_once() {
    let foe = scene.add("Node");
    let arm = foe.add("Node");
    scene.after(0.1, || foe.free());
    arm.after(0.1, || this.count += 1);
    foe.tween("position.x", 1, 0.1).on("finished", || this.count += 1);
    let mine = scene.add("Node");
    mine.every(0.001, || { Log.note("bang"); mine.free(); });
    step(30);
    assert_eq([this.count, Log.take()], [0, ["bang"]]);
}

fn test_a_later_tween_ends_an_earlier_one_by_any_name_of_the_same_numbers() {
    let boss = scene.Boss;
    boss.tween("position.x", 100, 1).on("finished", || this.count += 1);
    boss.tween("rotation", 1, 1);
    boss.tween("Body.tint.a", 0, 1);
    scene.tween("Boss.hp", 100, 1);
    step(6);
    boss.tween("global_position", vec2(0, 0), 0.2);
    boss.tween("rotation_degrees", 0, 0.2);
    boss.Body.tween("tint", "#ffffff", 0.2);
    boss.tween("hp", 1, 0.2);
    step(90);
    assert_eq([boss.position.x, boss.rotation, boss.Body.tint.a, boss.hp, this.count], [0.0, 0.0, 1.0, 1, 0]);
}

fn test_a_later_tween_of_one_part_leaves_an_earlier_one_the_others() {
    let boss = scene.Boss;
    boss.tween("position", vec2(100, 100), 1).on("finished", || this.count += 1);
    boss.tween("tint", "#00000000", 1);
    step(6);
    boss.tween("position.y", 5, 0.2);
    boss.tween("tint.a", 1, 0.2);
    step(90);
    assert_eq([boss.position, boss.tint, this.count], [vec2(100, 5), color(0, 0, 0), 1]);
}

fn test_a_sequence_keeps_its_time_when_a_step_is_taken_over() {
    scene.sequence([scene.tween("position.x", 100, 1), || Log.note(time.tick)]);
    step(6);
    scene.tween("position.x", 0, 0.2);
    step(90);
    assert_eq([scene.position.x, Log.take()], [0.0, [60]]);
}
