import "tests/common" as common;

let own = ();

fn boss() { scene.add("Node", #{ script: "scripts/boss.rhai" }) }

fn test_a_function_runs_to_its_first_await_and_gives_a_task() {
    let task = boss().nap(0.5);
    assert_eq(Log.take(), ["down 0"]);
    step(29);
    assert(task.running);
    step(1);
    assert_eq(Log.take(), ["up 30"]);
    assert(!task.running);
}

fn test_it_waits_for_time_tasks_signals_conditions_and_other_functions() {
    let boss = boss();
    boss.attack();
    step(20);
    boss.emit("chosen", "left", "ignored");
    boss.emit("chosen", "right");
    step(20);
    assert_eq(Log.take(), []);
    boss.awake = true;
    step(4);
    assert_eq(Log.take(), []);
    step(1);
    assert_eq(Log.take(), [[6.0, "left", 6]]);
}

fn test_a_signal_wakes_its_waiters_at_once_in_order() {
    let boss = boss();
    boss.relay(Log.signal("ping"));
    boss.relay(Log.signal("pong"));
    boss.relay(Log.signal("ping"));
    Log.emit("ping", 1);
    assert_eq(Log.take(), [1, 1]);
    Log.emit("pong");
    Log.emit("ping", 2);
    assert_eq(Log.take(), [()]);
}

fn test_a_loop_of_waits_does_not_drift() {
    boss().beat(0.025);
    step(600);
    assert_eq(Log.score, 400);
}

fn test_await_0_is_the_next_tick() {
    boss().beat(0);
    step(7);
    assert_eq(Log.score, 7);
}

fn test_it_pauses_scales_and_ends_with_its_node() {
    let boss = boss();
    let task = boss.beat(0.1);
    time.paused = true;
    step(60);
    assert_eq(Log.score, 0);
    time.paused = false;
    time.scale = 2;
    step(30);
    assert_eq(Log.score, 10);
    boss.free();
    assert(!task.running);
    step(30);
    assert_eq(Log.score, 10);
}

fn test_a_signal_wakes_a_paused_node_as_it_would_run_its_callback() {
    boss().relay(Log.signal("ping"));
    time.paused = true;
    Log.emit("ping", 5);
    assert_eq(Log.take(), [5]);
}

fn test_a_paused_node_goes_on_once_a_task_that_runs_in_the_pause_has_ended() {
    let curtain = scene.add("Node", #{ runs_when_paused: true });
    let boss = boss();
    boss.relay(curtain.tween("position.x", 1, 0.1));
    boss.relay(boss.tween("position.x", 1, 0.1));
    time.paused = true;
    step(30);
    assert_eq(Log.take().len(), 1);
}

fn test_cancel_takes_along_what_it_started_and_waits_for() {
    let boss = boss();
    let task = boss.slide_twice();
    step(10);
    task.cancel();
    step(10);
    assert_near(boss.position.x, 10, 0.001);
}

fn test_cancel_leaves_a_task_that_others_started() {
    let boss = boss();
    let tween = boss.tween("position.x", 60, 1);
    boss.relay(tween).cancel();
    step(60);
    assert_eq(boss.position.x, 60);
    assert_eq(Log.take(), []);
}

fn test_nothing_hangs_on_a_task_that_is_cancelled_or_loses_its_node() {
    let boss = boss();
    let other = boss();
    let timer = boss.after(9, || 0);
    boss.relay(timer);
    boss.relay(other.volley(100));
    boss.relay(other.signal("never"));
    timer.cancel();
    other.free();
    step(2);
    assert_eq(Log.take(), [(), (), ()]);
    boss.relay(timer);
    boss.relay(());
    assert_eq(Log.take(), [(), ()]);
}

fn test_a_finished_task_keeps_its_result() {
    let boss = boss();
    let tasks = [boss.maybe(false), boss.maybe(true)];
    assert_eq(tasks.map(|task| task.running), [false, true]);
    tasks[1].on("finished", |result| Log.note([result]));
    step(300);
    for task in tasks { boss.relay(task); }
    assert_eq(Log.take(), [["done"], "done", "done"]);
}

fn test_wait_all_gives_every_result_and_wait_any_the_first() {
    let boss = boss();
    assert_eq(await wait_all([boss.volley(5), boss.volley(2), 0.05, boss.maybe(false)]), [10, 1, (), "done"]);
    assert_eq(time.tick, 5);
    assert_eq(await wait_any([boss.volley(5), boss.volley(3), boss.signal("never")]), 3);
    assert_eq(time.tick, 8);
    assert_eq(await wait_all([]), []);
}

fn test_a_closure_may_wait() {
    let name = "late";
    Log.on("ping", |n| { await 0; Log.note(`${name} ${n}`); });
    Log.emit("ping", 1);
    Log.emit("ping", 2);
    assert_eq(Log.take(), []);
    step(1);
    assert_eq(Log.take(), ["late 1", "late 2"]);
}

fn test_a_wrong_operand_is_an_error_at_the_await() {
    let boss = boss();
    boss.guarded("soon");
    boss.guarded(|| 3);
    boss.guarded(Log.on("ping", || 0));
    step(2);
    let lines = Log.take();
    assert(lines[0].contains("string"), lines[0]);
    assert_eq(lines.filter(|line| line == "went on").len(), 3);
    assert(lines.some(|line| line.contains("gives a bool")), lines);
}

fn test_waiting_for_its_own_task_is_an_error() {
    let wait = || {
        await 0;
        try { await this.own; } catch (error) { Log.note(`${error}`); }
    };
    this.own = wait.call();
    step(1);
    assert(Log.take()[0].contains("for ever"));
}

fn test_a_long_chain_of_waiting_functions_ends_in_one_tick() {
    assert_eq(await boss().countdown(200), 200);
    assert_eq(time.tick, 1);
}

fn test_it_rewinds_with_its_variables() {
    let boss = boss();
    boss.relay(boss.volley(30));
    boss.beat(0.07);
    step(40);
    let end = state_hash();
    rewind(25);
    assert_eq(Log.lines, []);
    step(25);
    assert_eq(Log.lines, [435]);
    assert_eq(state_hash(), end);
}

fn walk(ticks) {
    for tick in 0..ticks { await 0; }
    time.tick
}

fn test_in_a_test_await_runs_ticks() {
    await 1;
    assert_eq(time.tick, 60);
    await || time.tick == 70;
    assert_eq(await walk(5), 75);
    time.paused = true;
    await 0;
    assert_eq(time.tick, 76);
}

fn test_a_timer_that_ignores_the_time_scale_ends_a_hit_stop() {
    let clock = scene.add("Node", #{ ignores_time_scale: true });
    time.scale = 0;
    clock.add("Node").after(0.1, || time.scale = 1);
    step(6);
    assert_eq(time.scale, 1);
    assert_near(time.real_seconds, 0.1, 0.000001);
    assert_eq(time.seconds, 0);
}
