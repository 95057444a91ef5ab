//! Edits, the loop and the ghost path.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use glam::dvec2;
use hotfoot_game::{Launch, Records, SaveFile, Storage};
use hotfoot_problem::Problem;
use hotfoot_tools::{GhostEnd, LiveGame};
use hotfoot_world::draw::{DrawList, View};
use hotfoot_world::input::{InputEvent, Player};
use hotfoot_world::{NodeId, Value};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::rig::{BARE_SETTINGS, Rig, SCRIPT, SETTINGS, files};

const RUNNER: &str = "export let speed = tunable(1, 0, 500);
let stride = speed * 2;
fn update(dt) {
    if input.pressed(ACTION_UI_RIGHT) { this.position.x += this.stride; }
    print(this.position.x.to_int());
}";

/// It has stood for two ticks, run for three and stood for one, and ticks 1 to 6 are marked.
fn runner(script: &str) -> (Rig, NodeId) {
    let mut rig = Rig::script(script);
    rig.run(2);
    rig.key("d", true);
    rig.run(3);
    rig.key("d", false);
    rig.run(1);
    rig.game.mark_span(6, 1).unwrap();
    let root = rig.game.find_node("Main").unwrap();
    (rig, root)
}

/// The path and the previous one, across.
fn paths(rig: &mut Rig) -> [Vec<i64>; 2] {
    assert!(rig.game.trace_ghost(Duration::MAX));
    let ghost = rig.game.ghost().unwrap();
    [&ghost.points, &ghost.previous].map(|path| path.iter().map(|point| point.x as i64).collect())
}

#[test]
fn an_edit_applies_at_once_with_what_is_computed_from_it() {
    let (mut rig, root) = runner(RUNNER);
    rig.key("d", true);
    for (speed, printed) in [(5, "16"), (1, "18")] {
        rig.game.edit(root, "speed", Value::Int(speed)).unwrap();
        rig.expect(1, printed);
    }
    rig.game.edit(root, "stride", Value::Int(7)).unwrap();
    rig.game.edit(root, "position", dvec2(100.0, 0.0).into()).unwrap();
    rig.game.edit(root, "speed", Value::Int(50)).unwrap();
    rig.expect(1, "107");
}

#[test]
fn a_wrong_edit_is_refused_and_changes_nothing() {
    let (mut rig, root) = runner(RUNNER);
    let before = rig.game.state_hash();
    for (name, value, why) in [
        ("speed", Value::Int(501), "from 0 to 500"),
        ("speed", Value::from("fast"), "cannot set `speed`"),
        ("stride", Value::Bool(true), "cannot set `stride`"),
        ("sped", Value::Int(1), "did you mean `speed`?"),
        ("rotation", Value::Float(f64::NAN), "cannot set `rotation`"),
        ("script", Value::from("other.rhai"), "cannot be assigned"),
    ] {
        let refusal = rig.game.edit(root, name, value).unwrap_err();
        assert!(refusal.contains(why), "{refusal}");
    }
    assert_eq!(rig.game.state_hash(), before);
    rig.game.restart_scene();
    assert!(rig.game.edit(root, "speed", Value::Int(2)).unwrap_err().contains("freed"));
}

#[test]
fn an_edit_holds_in_the_past_until_a_save_changes_that_value() {
    let (mut rig, root) = runner(RUNNER);
    rig.game.edit(root, "speed", Value::Int(5)).unwrap();
    rig.edit(SCRIPT, "fn update", "fn other() {}\nfn update");
    rig.game.restart_scene();
    rig.key("d", true);
    rig.run(2);
    rig.play_from(3);
    rig.expect(1, "12");
    rig.edit(SCRIPT, "tunable(1", "tunable(20");
    rig.expect(1, "52");
    rig.play_from(2);
    rig.expect(1, "40");
}

#[test]
fn an_edit_of_what_the_game_changes_belongs_to_its_own_tick() {
    let (mut rig, root) = runner(RUNNER);
    rig.game.set_ghost_node(Some(root));
    rig.game.seek(4);
    rig.game.edit(root, "position", dvec2(100.0, 0.0).into()).unwrap();
    assert_eq!(paths(&mut rig)[0], [0, 0, 2, 100, 102, 102]);
    let at = |rig: &mut Rig, tick| {
        rig.game.seek(tick);
        rig.game.inspect().tree().global_position(root).x
    };
    assert_eq!([3, 1, 4].map(|tick| at(&mut rig, tick)), [2.0, 0.0, 100.0]);
    rig.game.start_loop();
    rig.expect(9, "0, 2, 4, 102, 102, 0, 2, 4, 102");
    rig.game.stop_loop();
    rig.expect(2, "102, 102");
    assert_eq!([5, 3].map(|tick| at(&mut rig, tick)), [102.0, 2.0]);

    // A future that starts before it is without it.
    rig.game.play();
    rig.expect(3, "2, 2, 2");
    rig.game.mark_span(2, 6).unwrap();
    assert_eq!(paths(&mut rig)[0], [0, 2, 2, 2, 2]);
}

#[test]
fn an_edit_in_a_loop_belongs_to_the_spans_start() {
    let (mut rig, root) = runner(RUNNER);
    rig.game.start_loop();
    rig.expect(3, "0, 2, 4");
    rig.game.edit(root, "position", dvec2(100.0, 0.0).into()).unwrap();
    rig.expect(7, "100, 102, 104, 106, 106, 100, 102");
    rig.play_from(3);
    rig.expect(1, "2");
}

#[test]
fn the_past_takes_an_edit_only_where_the_game_had_left_the_value_alone() {
    let script = "export let health = 9;\nlet label = 1;
        fn update(dt) { if time.tick == 5 { this.health -= 1; } print(`${this.health} ${this.label} ${this.z}`); }";
    let mut rig = Rig::script(script);
    let root = rig.game.find_node("Main").unwrap();
    rig.run(6);
    for value in [2, 3, 4] {
        ["health", "label", "z"]
            .iter()
            .for_each(|name| rig.game.edit(root, name, Value::Int(value)).unwrap());
        rig.run(2);
    }
    for (tick, printed) in [(9, "4 4 4"), (5, "4 4 4"), (1, "9 4 4")] {
        rig.play_from(tick);
        rig.expect(1, printed);
    }
}

#[test]
fn an_endless_loop_in_the_ghost_path_gets_less_time_than_a_live_tick() {
    let (mut rig, root) = runner(RUNNER);
    rig.game.set_ghost_node(Some(root));
    rig.edit(SCRIPT, "print(", "while time.tick == 4 { this.rotation = 0.0; } print(");
    assert_eq!(paths(&mut rig)[0], [0, 0, 2]);
    let Some(GhostEnd::Error(error)) = &rig.game.ghost().unwrap().end else { panic!("it has not failed") };
    assert!(error.cause.starts_with("scripts ran for") && !error.cause.contains("4 s"), "{error}");
    rig.expect(1, "6");
}

#[test]
fn any_order_of_the_timelines_controls_leaves_a_history_that_comes_back_the_same() {
    let script = RUNNER.replace("print(", "if time.tick % 7 == 0 { this.add(\"Node\"); } print(");
    let mut random = Pcg32::seed_from_u64(1);
    let mut below = |bound: u64| random.next_u64() % bound;
    let (mut rig, _) = runner(&script);
    for turn in 0..1500 {
        let (root, end) = (rig.game.find_node("Main").unwrap(), rig.game.seekable_range().end() + 2);
        match below(16) {
            0 => rig.game.seek(below(end)),
            1 => rig.game.step(),
            2 => _ = rig.game.mark_span(below(end), below(end)),
            3 => rig.game.start_loop(),
            4 => rig.game.stop_loop(),
            5 => rig.game.clear_span(),
            6 => rig.game.restart_scene(),
            7 => rig.game.edit(root, "speed", Value::Int(below(9) as i64)).unwrap(),
            8 => rig.game.edit(root, "position", dvec2(below(9) as f64, 0.0).into()).unwrap(),
            9 => _ = rig.save(SCRIPT, format!("{script}\nfn ready() {{ this.z = {turn}; }}")),
            10 => _ = rig.save(SCRIPT, script.replace("this.add(", "throw (")),
            11 => rig.key("d", below(2) == 0),
            12 => {
                rig.game.set_ghost_node(Some(root));
                rig.game.trace_ghost(Duration::ZERO);
            }
            13 => {
                let tick = below(end);
                let [first, again] = [tick, tick].map(|tick| {
                    rig.game.seek(0);
                    rig.game.seek(tick);
                    (rig.game.current_tick(), rig.game.state_hash())
                });
                assert_eq!(first, again, "in turn {turn}");
            }
            _ => {
                rig.game.play();
                rig.run(below(9) as u32);
            }
        }
        assert!(!rig.game.seekable_range().is_empty(), "in turn {turn}");
    }
}

#[test]
fn ticks_played_while_a_slider_is_dragged_come_back_exactly_and_nothing_piles_up() {
    let (mut rig, root) = runner(RUNNER);
    rig.key("d", true);
    for speed in 0..500 {
        rig.game.edit(root, "speed", Value::Int(speed)).unwrap();
        rig.run(u32::from(speed < 10 || speed == 499));
    }
    assert!(rig.game.history_bytes() < 300_000, "{}", rig.game.history_bytes());
    // 6, then strides of 0, 2, 4, 6 and 8, and then the edit as it stands.
    rig.play_from(11);
    rig.expect(1, "1024");
}

#[test]
fn an_edit_can_fix_a_failed_tick() {
    let mut rig = Rig::script("export let parts = 0;\nfn update(dt) { print(6 / this.parts); }");
    rig.run(1);
    rig.expect_pause("zero");
    rig.game.edit(rig.game.find_node("Main").unwrap(), "parts", Value::Int(2)).unwrap();
    rig.expect(1, "3");
    rig.expect_no_problems();
}

#[test]
fn a_loop_repeats_the_recorded_input_and_each_change_applies_from_its_start() {
    let (mut rig, root) = runner(RUNNER);
    rig.game.start_loop();
    rig.key("d", true);
    rig.expect(8, "0, 2, 4, 6, 6, 0, 2, 4");
    rig.game.edit(root, "speed", Value::Int(5)).unwrap();
    rig.expect(7, "0, 10, 20, 30, 30, 0, 10");
    rig.edit(SCRIPT, "+= this.stride", "-= this.stride");
    rig.expect(3, "0, -10, -20");
    assert_eq!(rig.game.seekable_range(), 0..=6);
}

#[test]
fn playing_on_from_a_loop_makes_its_pass_the_past() {
    let (mut rig, root) = runner(RUNNER);
    rig.game.edit(root, "speed", Value::Int(5)).unwrap();
    rig.game.start_loop();
    rig.expect(3, "0, 10, 20");
    rig.game.stop_loop();
    rig.expect(1, "20");
    assert_eq!(rig.game.seekable_range(), 0..=5);
    rig.play_from(3);
    rig.expect(1, "10");
    // The span has kept its input.
    rig.game.start_loop();
    rig.expect(5, "0, 10, 20, 30, 30");
}

#[test]
fn a_span_outlasts_its_part_of_the_history() {
    let (mut rig, _) = runner(RUNNER);
    rig.run(9000);
    assert!(*rig.game.seekable_range().start() > 6);
    rig.game.start_loop();
    rig.expect(3, "0, 2, 4");
    rig.game.stop_loop();
    rig.expect(1, "4");
    assert_eq!(rig.game.seekable_range(), 1..=5);
}

#[test]
fn a_loop_waits_at_an_error_and_does_not_quit() {
    let (mut rig, _) = runner(RUNNER);
    rig.game.start_loop();
    rig.edit(SCRIPT, "print(", "if time.tick == 4 { throw \"ouch\"; } print(");
    assert_eq!(rig.run(9), "0, 2");
    rig.expect_pause("ouch");
    assert_eq!(rig.game.current_tick(), 3);
    rig.edit(SCRIPT, "throw \"ouch\"", "quit()");
    rig.expect(4, "0, 2, 4, 6");
    assert!(!rig.game.has_quit());
}

#[test]
fn the_ghost_path_follows_changes_beside_the_previous_one() {
    let (mut rig, root) = runner(RUNNER);
    rig.game.set_ghost_node(Some(root));
    let first = vec![0, 0, 2, 4, 6, 6];
    assert_eq!(paths(&mut rig), [first.clone(), vec![]]);
    for speed in 2..=5 {
        rig.game.edit(root, "speed", Value::Int(speed)).unwrap();
        assert_eq!(paths(&mut rig)[1], first, "a drag is one change");
    }
    rig.game.finish_edit();
    let second = vec![0, 0, 10, 20, 30, 30];
    rig.edit(SCRIPT, "tunable(1", "tunable(5");
    assert_eq!(paths(&mut rig), [second.clone(), first], "writing it back moves nothing");
    rig.edit(SCRIPT, "speed * 2", "speed * 3");
    assert_eq!(paths(&mut rig), [vec![0, 0, 15, 30, 45, 45], second]);
    assert_eq!(rig.game.ghost().unwrap().end, Some(GhostEnd::Complete));
}

#[test]
fn the_ghost_path_is_worked_out_in_pieces_and_leaves_no_trace() {
    let script = RUNNER.replace("print(", "input.rumble(1, 1, 1); save.set(\"r\", random()); print(");
    let [(mut rig, root), (mut twin, _)] = [(); 2].map(|()| runner(&script));
    for rig in [&mut rig, &mut twin] {
        rig.game.input(InputEvent::PadConnected(Player::ONE));
        rig.run(2);
        rig.game.mark_span(1, 8).unwrap();
    }
    rig.game.set_ghost_node(Some(root));
    for done in 1..=7 {
        assert_eq!(rig.game.take_rumbles().len(), 1);
        assert_eq!(rig.game.trace_ghost(Duration::ZERO), done == 7);
        assert_eq!(rig.game.ghost().unwrap().points.len(), done + 1);
        assert_eq!((rig.game.take_rumbles().len(), rig.run(0).len()), (0, 0));
        assert_eq!((rig.run(1), rig.game.state_hash()), (twin.run(1), twin.game.state_hash()));
    }
    assert_eq!(paths(&mut rig)[0], [0, 0, 2, 4, 6, 6, 6, 6]);
}

#[test]
fn an_error_or_a_freed_node_ends_the_ghost_path() {
    let (mut rig, root) = runner(RUNNER);
    rig.game.set_ghost_node(Some(root));
    rig.edit(SCRIPT, "print(", "if time.tick == 4 { throw \"ouch\"; } print(");
    assert_eq!(paths(&mut rig)[0], [0, 0, 2]);
    assert!(matches!(&rig.game.ghost().unwrap().end, Some(GhostEnd::Error(it)) if it.cause.contains("ouch")));
    rig.expect_no_problems();
    rig.edit(SCRIPT, "throw \"ouch\"", "this.free()");
    assert_eq!(paths(&mut rig)[0], [0, 0, 2]);
    assert_eq!(rig.game.ghost().unwrap().end, Some(GhostEnd::Freed));
    rig.expect(1, "6");
}

#[test]
fn edits_and_the_ghost_path_wait_for_a_node_to_appear() {
    let mut rig = Rig::new(&[
        (SCRIPT, "fn update(dt) { if time.tick == 3 { this.instantiate(\"assets/shot.toml\"); } }"),
        ("assets/shot.toml", "script = \"scripts/shot.rhai\""),
        ("scripts/shot.rhai", "export let speed = 1;\nfn update(dt) { this.position.x += this.speed; }"),
    ]);
    rig.run(5);
    let shot = rig.game.find_node("Main/Shot").unwrap();
    rig.game.mark_span(0, 5).unwrap();
    rig.game.set_ghost_node(Some(shot));
    rig.game.edit(shot, "speed", Value::Int(7)).unwrap();
    assert_eq!(paths(&mut rig)[0], [0, 7, 14]);
    assert_eq!(rig.game.ghost().unwrap().first_tick, 3);
}

#[test]
fn a_paused_game_is_silent_and_its_music_goes_on_afterwards() {
    use hotfoot_game::SoundCommand::{Play, Stop};
    let files = files(&[(SCRIPT, "fn ready() { audio.music(\"assets/tone.ogg\"); }")]);
    files.write("assets/tone.ogg", include_bytes!("../../../../tests/games/sound/assets/tone.ogg"));
    let mut rig = Rig::start(files);
    rig.run(5);
    assert!(matches!(rig.game.take_sounds()[..], [Play { .. }]));
    rig.game.seek(2);
    assert!(matches!(rig.game.take_sounds()[..], [Stop { .. }]));
    rig.game.step();
    assert_eq!(rig.game.take_sounds(), []);
    rig.game.play();
    assert!(matches!(&rig.game.take_sounds()[..], [Play { playback, .. }] if playback.from > 0.0));
}

/// Keeps each save file that it is given.
struct Disk(Rc<RefCell<Vec<Records>>>);

impl Storage for Disk {
    fn read(&mut self, _: &str, _: SaveFile) -> Option<Records> {
        None
    }

    fn is_ready(&self) -> bool {
        true
    }

    fn write(&mut self, _: &str, _: SaveFile, records: Records) {
        self.0.borrow_mut().push(records);
    }

    fn flush(&mut self) {}

    fn take_problems(&mut self) -> Vec<Problem> {
        Vec::new()
    }
}

#[test]
fn save_data_rewinds_and_only_live_play_writes_it() {
    let script = "fn update(dt) { save.set(\"count\", save.get(\"count\", 0) + 1); }";
    let files = files(&[(SETTINGS, &format!("{BARE_SETTINGS}id = \"game\"\n")), (SCRIPT, script)]);
    let (written, launch) =
        (Rc::<RefCell<Vec<Records>>>::default(), Launch { live: true, ..Launch::default() });
    let mut game =
        LiveGame::with_storage(Arc::new(files), launch, Some(Box::new(Disk(written.clone()))), |_| {});
    (0..10).for_each(|_| game.tick());
    game.mark_span(2, 8).unwrap();
    game.set_ghost_node(game.find_node("Main"));
    game.trace_ghost(Duration::MAX);
    game.start_loop();
    (0..20).for_each(|_| game.tick());
    game.seek(3);
    game.step();
    game.tick();
    game.flush();
    assert_eq!(written.borrow().len(), 10);
    game.play();
    game.tick();
    assert_eq!(written.borrow()[10], written.borrow()[4]);
}

#[test]
fn a_paused_game_draws_its_edits_and_saves_and_is_otherwise_as_it_was() {
    let mut rig = Rig::script(
        r##"export let width = 10; let drawn = 0;
        fn update(dt) { print(this.drawn); }
        fn draw(canvas) { this.drawn += 1; canvas.rectangle(vec2(99, 99), vec2(this.width, 4), color("#ffffff")); }"##,
    );
    let size = |rig: &Rig| {
        let mut list = DrawList::default();
        rig.game.draw(View::new(dvec2(960.0, 540.0)), 1.0, &mut list);
        let [corner, across, down] = list.quads()[0].corners;
        [across.x - corner.x, down.y - corner.y]
    };
    rig.expect(3, "0, 1, 2");
    rig.game.pause();
    rig.game.edit(rig.game.find_node("Main").unwrap(), "width", Value::Int(20)).unwrap();
    assert_eq!(size(&rig), [20.0, 4.0]);
    rig.edit(SCRIPT, "width, 4", "width, 6");
    assert_eq!(size(&rig), [20.0, 6.0]);
    rig.game.seek(2);
    assert_eq!(size(&rig), [20.0, 6.0]);
    rig.edit(SCRIPT, "this.drawn += 1;", "this.drawn += 1 / (this.drawn - 2);");
    assert_eq!(size(&rig), [20.0, 6.0]);
    rig.edit(SCRIPT, "1 / (this.drawn - 2)", "1");
    rig.game.play();
    rig.expect(2, "2, 3");
}

#[test]
fn editing_one_part_of_a_position_in_a_loop_leaves_the_other_as_it_starts() {
    let (mut rig, root) = runner(RUNNER);
    rig.game.start_loop();
    rig.expect(3, "0, 2, 4");
    rig.game.edit(root, "position", dvec2(4.0, 50.0).into()).unwrap();
    rig.expect(3, "0, 2, 4");
    assert_eq!(rig.game.inspect().tree().position(root), dvec2(4.0, 50.0));
}
