//! Why a value changed, its plot, the traced source, the diagnosis of an error, and the console.

use std::time::Duration;

use hotfoot_tools::debug::{Answer, Diagnosis};
use hotfoot_world::{NodeId, Value};

use crate::rig::{Rig, SCENE, SCRIPT};

const HURT: &str = "let hp = 10;
fn hurt(by) {
    this.hp -= by;
}
fn update(dt) {
    if time.tick == 3 || time.tick == 700 { this.hurt(2); }
    if time.tick == 900 { this.hp += 2; }
}";

fn root(rig: &Rig) -> NodeId {
    let tree = rig.game.inspect().tree();
    tree.children(tree.top()).last().unwrap()
}

fn child(rig: &Rig, name: &str) -> NodeId {
    rig.game.inspect().tree().child(root(rig), name).unwrap()
}

fn watch(rig: &mut Rig, node: NodeId, name: &str) {
    rig.game.watch(node, name).unwrap();
}

/// The answer as `hotfoot why` would print it.
fn why_up_to(rig: &mut Rig, tick: u64) -> String {
    rig.game.ask_why(tick);
    // The smallest slices, so that the search has to be taken up again.
    while !rig.game.investigate(Duration::ZERO) {}
    match rig.game.answer().unwrap() {
        Answer::Changed(change) => {
            assert_eq!(rig.game.current_tick(), change.tick);
            change.to_string()
        }
        Answer::Unchanged(since) => format!("unchanged since {since}"),
    }
}

fn why(rig: &mut Rig, node: NodeId, name: &str) -> String {
    watch(rig, node, name);
    why_up_to(rig, u64::MAX)
}

#[track_caller]
fn diagnosis(rig: &mut Rig) -> (Diagnosis, Vec<String>) {
    assert!(rig.game.investigate(Duration::MAX));
    let diagnosis = rig.game.diagnosis().expect("a tick has failed").clone();
    let notes = diagnosis.notes.iter().map(ToString::to_string).collect();
    (diagnosis, notes)
}

/// Each line with its values, and what did not run in `«»`.
fn source(rig: &mut Rig) -> Vec<String> {
    rig.game.trace_source(root(rig));
    let lines = rig.game.source_trace().unwrap().listings.iter().flat_map(|listing| &listing.lines);
    let show = |line: &hotfoot_tools::debug::ListedLine| {
        let span = line.place.span();
        let mut text = line.place.source().text()[span.clone()].to_owned();
        for skipped in line.skipped.iter().rev() {
            text.insert(skipped.end - span.start, '»');
            text.insert(skipped.start - span.start, '«');
        }
        let runs = if line.runs > 1 { format!(" ×{}", line.runs) } else { String::new() };
        format!("{text}{runs} | {}", line.values.join(", ")).trim_end_matches([' ', '|']).to_owned()
    };
    lines.map(show).collect()
}

#[test]
fn why_goes_back_through_each_change_with_its_stack() {
    let mut rig = Rig::script(HURT);
    rig.expect(2000, "");
    let node = root(&rig);
    assert_eq!(why(&mut rig, node, "hp"), "tick 900: 6 -> 8\n    in `update`, at scripts/main.rhai:7:35");
    let stack = "\n    in `hurt`, at scripts/main.rhai:3:13\n    in `update`, at scripts/main.rhai:6:50";
    assert_eq!(why_up_to(&mut rig, 899), format!("tick 700: 8 -> 6{stack}"));
    assert_eq!(why_up_to(&mut rig, 699), format!("tick 3: 10 -> 8{stack}"));
    assert_eq!(why_up_to(&mut rig, 2), "unchanged since 0");
    assert_eq!(rig.game.seekable_range(), 0..=2000);
}

#[test]
fn why_finds_writes_in_callbacks_waiting_functions_and_other_nodes() {
    let script = "fn ready() {
        this.after(0.05, || this.Box.position.x = 1);
        await 0.1;
        [2].for_each(|| scene.Box.rotation = this);
    }";
    let mut rig = Rig::new(&[(SCRIPT, script), (SCENE, "script = \"scripts/main.rhai\"\n[Box]\n")]);
    rig.expect(20, "");
    let node = child(&rig, "Box");
    assert!(why(&mut rig, node, "position").contains("in a closure in `ready`, at scripts/main.rhai:2:"));
    let answer = why(&mut rig, node, "rotation");
    assert!(
        answer.contains("main.rhai:4:") && answer.contains("\n    in `ready`, at scripts/main.rhai:4:"),
        "{answer}"
    );
}

#[test]
fn changes_that_the_engine_makes_are_named() {
    let script = "export let speed = 1;\nlet lives = 1;\nlet glow = 0.0;
        fn ready() { this.tween(\"glow\", 1.0, 0.05); this.tween(\"rotation\", 1.0, 0.05); }";
    let scene = "script = \"scripts/main.rhai\"\n[Ball]\ntype = \"DynamicBody\"\nvelocity = [9, 0]\n";
    let mut rig = Rig::new(&[(SCRIPT, script), (SCENE, scene)]);
    let (node, ball) = (root(&rig), child(&rig, "Ball"));
    rig.expect(10, "");
    rig.game.edit(node, "lives", Value::Int(5)).unwrap();
    rig.expect(10, "");
    rig.edit(SCRIPT, "speed = 1", "speed = 2");
    assert_eq!(why(&mut rig, node, "speed"), "tick 20: 1 -> 2, by a reload");
    assert_eq!(why(&mut rig, node, "lives"), "tick 10: 1 -> 5, by the inspector");
    for (node, name, agent) in
        [(node, "glow", "a tween"), (node, "rotation", "a tween"), (ball, "position", "physics")]
    {
        let answer = why(&mut rig, node, name);
        assert!(answer.ends_with(&format!(", by {agent}")), "{answer}");
    }
}

#[test]
fn a_plot_covers_the_past_follows_play_and_forgets_a_discarded_future() {
    let mut rig = Rig::script(HURT);
    rig.expect(800, "");
    let (node, hash) = (root(&rig), rig.game.state_hash());
    watch(&mut rig, node, "hp");
    let changes = |rig: &mut Rig| {
        assert!(rig.game.investigate(Duration::MAX));
        let plot = rig.game.plot().unwrap();
        assert_eq!((plot.first_tick, plot.samples.len() as u64), (1, *rig.game.seekable_range().end()));
        let changed = (1..).zip(&plot.samples).filter(|(_, sample)| sample.has_changed);
        changed.map(|(tick, sample)| (tick, sample.parts[0])).collect::<Vec<_>>()
    };
    assert_eq!(changes(&mut rig), [(3, 8.0), (700, 6.0)]);
    assert_eq!(rig.game.state_hash(), hash);
    rig.expect(200, "");
    assert_eq!(changes(&mut rig), [(3, 8.0), (700, 6.0), (900, 8.0)]);
    rig.play_from(600);
    rig.expect(5, "");
    assert_eq!(changes(&mut rig), [(3, 8.0)]);
}

#[test]
fn the_source_has_values_and_skipped_branches_and_follows_a_seek() {
    let mut rig = Rig::script(
        "let total = 0;
fn double(n) { n * 2 }
fn update(dt) {
    let tick = time.tick;
    print(tick);
    if tick % 2 == 0 {
        // Even.
        for i in 0..3 {
            this.total += double(i);
        }
    } else { return; }
    this.position.x = tick;
}",
    );
    rig.expect(3, "1, 2, 3");
    assert_eq!(
        source(&mut rig),
        [
            "fn update(dt) { | dt: 0.017",
            "    let tick = time.tick; | tick = 3",
            "    print(tick); | tick: 3",
            "    if tick % 2 == 0 { | tick: 3",
            "«        // Even.»",
            "«        for i in 0..3 {»",
            "«            this.total += double(i);»",
            "«        }»",
            "«    »} else { return; }",
            "«    this.position.x = tick;»",
            "}",
        ]
    );
    rig.game.seek(2);
    let lines = source(&mut rig);
    assert_eq!(
        lines[6..],
        [
            "            this.total += double(i); ×3 | i: 2, double(): 4, this.total = 6",
            "        }",
            "«    } else { return; }»",
            "    this.position.x = tick; | tick: 2, this.position.x = 2.0",
            "}",
            "fn double(n) { n * 2 } ×3 | n: 2, returns 4",
        ]
    );
    rig.expect(0, "");
}

const GUN: &str = "let cooldown = 0.0;
let shots = 0;
fn delay_of(weapon) { let delay = weapon[\"de\" + \"lay\"]; delay }
fn update(dt) {
    if input.just_pressed(ACTION_UI_ACCEPT) { this.shots += 1; this.cooldown = delay_of(data(\"weapons.toml\").weapons[0]); }
    if time.tick > 8 { this.cooldown -= dt; print(`${time.tick} ${this.shots}`); }
}";

#[test]
fn an_error_names_the_earlier_write_and_a_replay_from_there_cures_it() {
    let mut rig = Rig::new(&[(SCRIPT, GUN), ("weapons.toml", "[[weapons]]\ndealy = 0.2\n")]);
    rig.expect(4, "");
    rig.key("space", true);
    rig.run(10);
    rig.expect_pause("main.rhai:6:");
    let (found, notes) = diagnosis(&mut rig);
    assert_eq!(notes.len(), 2, "{notes:?}");
    assert!(
        notes[0].contains(".cooldown` became `()` in tick 5, in `update`, at scripts/main.rhai:5:"),
        "{notes:?}"
    );
    assert!(notes[1].contains("no key `delay` but has `dealy`, at scripts/main.rhai:3:"), "{notes:?}");
    let renames: Vec<_> = found.renames.iter().map(|it| format!("{} {}", it.place, it.to)).collect();
    assert_eq!(renames, ["weapons.toml:2:1 delay"]);
    assert_eq!((found.written_at, found.replay_from), (Some(5), None));
    assert!(source(&mut rig).iter().any(|line| line.contains("this.cooldown -= dt")));
    assert_eq!(rig.game.source_trace().unwrap().tick, 9);

    rig.edit("weapons.toml", "dealy", "delay");
    rig.run(1);
    rig.expect_pause("main.rhai:6:");
    assert_eq!(diagnosis(&mut rig).0.replay_from, Some(5));
    rig.game.replay_from(5);
    rig.expect(2, "9 1, 10 1");
    rig.expect_no_problems();
}

#[test]
fn a_map_that_ready_built_is_cured_by_a_replay_from_the_launch() {
    let script = "let gun = #{};\nlet cooldown = 0.0;
        fn ready() { this.gun += data(\"gun.toml\"); }
        fn update(dt) {
            this.cooldown -= dt;
            if time.tick == 3 { this.cooldown = this.gun.delay; }
            if time.tick == 5 { print(this.cooldown > 0.1); }
        }";
    let mut rig = Rig::new(&[(SCRIPT, script), ("gun.toml", "dealy = 0.2")]);
    rig.run(9);
    assert_eq!(diagnosis(&mut rig).0.replay_from, None);
    rig.edit("gun.toml", "dealy", "delay");
    for tick in [3, 0] {
        rig.run(1);
        assert_eq!(diagnosis(&mut rig).0.replay_from, Some(tick));
        rig.game.replay_from(tick);
    }
    rig.expect(2, "true");
}

#[test]
fn a_value_is_followed_back_through_fields_and_within_the_failed_tick() {
    let mut rig = Rig::script(
        "let a = 1;\nlet b = 1;
        fn nothing() {}
        fn update(dt) {
            if time.tick == 2 { this.a = nothing(); }
            if time.tick == 4 { this.b = this.a; let c = this.b; c * 2; }
        }",
    );
    rig.run(5);
    let (found, notes) = diagnosis(&mut rig);
    let expected = [".b` became `()` in tick 4", ".a` became `()` in tick 2", "`()` came from `nothing`"];
    assert!(notes.len() == 3 && notes.iter().zip(expected).all(|(note, it)| note.contains(it)), "{notes:?}");
    assert_eq!(found.written_at, Some(2));

    let mut rig = Rig::script("fn update(dt) { throw \"no\"; }");
    rig.run(1);
    assert_eq!(diagnosis(&mut rig).0, Diagnosis::default());
}

#[test]
fn the_console_runs_on_a_node_and_its_changes_are_edits() {
    let script =
        "import \"scripts/maths\" as maths;\nconst STEP = 4;\nexport let speed = 1;\nlet twice = speed * 2;
        fn sum() { this.speed + this.twice }\nfn update(dt) { print(this.sum()); }";
    let scene = "script = \"scripts/main.rhai\"\n[Box]\n";
    let mut rig = Rig::new(&[(SCRIPT, script), (SCENE, scene), ("scripts/maths.rhai", "fn one() { 1 }")]);
    let (node, plain) = (root(&rig), child(&rig, "Box"));
    rig.expect(2, "3, 3");
    assert_eq!(rig.game.run_line(node, "this.sum() + STEP + maths::one() // 8").unwrap().value, "8");
    assert_eq!(rig.game.run_line(plain, "this.name").unwrap().value, "\"Box\"");
    assert!(!rig.game.draft_recording().unwrap().is_altered);

    let hash = rig.game.state_hash();
    for (line, cause) in
        [("this.speed = 9; throw \"no\"", "no"), ("1 +", ""), ("this.sped", "speed"), ("}", "")]
    {
        assert!(rig.game.run_line(node, line).unwrap_err().contains(cause), "{line}");
    }
    assert_eq!(rig.game.state_hash(), hash);

    let line = "this.speed = STEP; this.Box.z = 3; this.add(\"Node\", #{ name: \"New\" })";
    let edits = rig.game.run_line(node, line).unwrap().edits;
    assert_eq!(
        Vec::from_iter(edits.iter().map(|(node, name, _)| (*node, &**name))),
        [(node, "speed"), (plain, "z")]
    );
    rig.expect(2, "12, 12");
    assert_eq!(why(&mut rig, node, "speed"), "tick 2: 1 -> 4, by the inspector");
    child(&rig, "New");
    rig.play_from(1);
    rig.expect(1, "12");
    assert!(rig.game.draft_recording().unwrap().is_altered);
}

#[test]
fn the_console_cures_a_failed_tick() {
    let mut rig = Rig::script("let a = ();\nfn update(dt) { print(this.a * 2); }");
    rig.run(1);
    rig.expect_pause("main.rhai:2:");
    rig.game.run_line(root(&rig), "this.a = 2").unwrap();
    rig.expect(1, "4");
}
