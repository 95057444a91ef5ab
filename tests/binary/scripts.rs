//! What a game's own tests cannot see of scripts: messages, pictures, rumble, and whole runs.

use std::sync::Arc;
use std::time::{Duration, Instant};

use hotfoot_assets::Folder;
use hotfoot_game::Launch;
use hotfoot_player::clock::Clock;
use hotfoot_tools::LiveGame;
use hotfoot_world::input::{Binding, InputEvent, Player};

use crate::support::{Project, read_png, repository, run};

const ONE_TICK: [&str; 4] = ["run", "--headless", "--ticks", "1"];

/// Each mistake, with `^` before the place that is pointed at, and a part of what is said.
const MISTAKES: &[(&str, &str)] = &[
    ("^hp -= 1;", "write `this.hp`"),
    ("^self.hp = 1;", "did you mean `this`?"),
    ("this.^postion.x = 1;", "did you mean `position`?"),
    ("this.^modulate.a = 0.5;", "did you mean `tint`?"),
    ("this.^queue_free();", "did you mean `free`?"),
    ("this.^hp();", "`hp.call(…)`"),
    ("^find(\"Door\");", "write `this.find(…)`"),
    ("this.^find(\"Door\").open = true;", "keep it in a variable first"),
    ("^Vector2(1, 2);", "did you mean `vec2`?"),
    ("input.pressed(^ACTION_JUMP);", "list `jump` under `[input]`"),
    ("input.pressed(^ACTION_UI_LEF);", "did you mean `ACTION_UI_LEFT`?"),
    ("^sleep(1);", "await seconds;"),
    ("^step(1);", "exists only in game tests"),
    ("if true ^and false {}", "write `&&` and `||`"),
    ("print([1, 2][^floor(this.hp)]);", "`to_int(x)`"),
    ("if this^.find(\"Door\") {}", "compare it"),
    ("this.^position = vec2(sqrt(-1), 0);", "finite"),
    ("if #{}.get(`hp`) ^< 2 {}", "`<` cannot order () and int"),
    ("^throw #{ at: vec2(1, 2), by: this };", "#{\"at\": (1.0, 2.0), \"by\": "),
    ("print([1][^parse_json(\"{}\").span ?? range(0, 9, 2)]);", "expected int, but this is range"),
    ("this.^after(1, |late| late);", "given no arguments, but takes 1"),
];

#[test]
fn a_mistake_is_reported_at_its_place_with_a_cure_in_both_modes() {
    let mut wrong = Vec::new();
    for (line, said) in MISTAKES {
        let project =
            Project::with_script(&format!("let hp = 1;\nfn ready() {{\n{}\n}}\n", line.replace('^', "")));
        let ended = project.run(&ONE_TICK);
        assert_eq!(ended, project.run(&[&ONE_TICK[..], &["--interpret"]].concat()));
        let place = format!("scripts/main.rhai:3:{}\n", line.find('^').unwrap() + 1);
        if ended.code != Some(1) || !ended.stderr.contains(&place) || !ended.stderr.contains(said) {
            wrong.push(format!("{line}\n{}", ended.stderr));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_hook_under_its_godot_name_is_warned_of() {
    let ended = Project::with_script("fn _process(delta) {}").run(&ONE_TICK).expect_code(0);
    assert!(ended.stderr.contains("never calls `_process`") && ended.stderr.contains("`fn update(dt)`"));
}

#[test]
fn an_escape_between_backticks_is_warned_of() {
    for line in [r"print(`a^\nb`);", r"print(`${1} a^\tb`);", r"print(#{ key: `^\n${1}` });"] {
        let script = format!("fn ready() {{\n{}\n}}", line.replace('^', ""));
        let stderr = Project::with_script(&script).run(&ONE_TICK).expect_code(0).stderr;
        let place = format!("scripts/main.rhai:2:{}\n", line.find('^').unwrap() + 1);
        assert!(stderr.matches(&place).count() == 1 && stderr.contains("write `${\"\\"), "{stderr}");
    }
    let cured = Project::with_script(r#"fn ready() { print(`a${"\n"}b${"\\"}n` + "\\n"); }"#).run(&ONE_TICK);
    assert_eq!((&*cured.stdout, &*cured.stderr), ("a\nb\\n\\n\n", ""));
}

#[test]
fn a_modules_function_called_on_a_node_says_how_to_make_it_a_method() {
    let project = Project::with_script(
        r#"fn ready() { let name = "rat"; this.add("Node", #{ script: `scripts/${name}.rhai` }).hurt(1); }"#,
    );
    project.write("scripts/base.rhai", "fn hurt(n) { print(n); }");
    project.write("scripts/rat.rhai", "import \"scripts/base\" as base;");
    let stderr = project.run(&ONE_TICK).expect_code(1).stderr;
    assert!(stderr.contains("add `fn hurt(a) { base::hurt(a) }` to scripts/rat.rhai"), "{stderr}");
}

#[test]
fn an_error_in_a_callback_shows_the_way_to_it() {
    let script = "fn ready() {\n    this.on(\"hit\", |damage| 1 / damage);\n}\nfn update(dt) {\n    this.emit(\"hit\", 0);\n}";
    let stderr = Project::with_script(script).run(&ONE_TICK).expect_code(1).stderr;
    assert!(stderr.contains("--> scripts/main.rhai:2:31"), "{stderr}");
    assert!(stderr.contains("in `update`, at scripts/main.rhai:5:10"), "{stderr}");
}

#[test]
fn runaway_scripts_are_stopped_at_a_limit_that_try_does_not_catch() {
    for (body, said) in [
        ("ready();", "calls nest more than 1000 deep"),
        ("this.on(\"go\", || this.emit(\"go\")); this.emit(\"go\");", "calls nest more than 1000 deep"),
        ("loop { this.position.x += 1; }", "is this an endless loop?"),
    ] {
        let project = Project::with_script(&format!("fn ready() {{ try {{ {body} }} catch {{}} }}"));
        let stderr = project.run(&ONE_TICK).expect_code(1).stderr;
        assert!(stderr.contains(said) && stderr.contains("scripts/main.rhai:1:"), "{stderr}");
    }
}

#[test]
fn quit_ends_the_game_after_its_tick() {
    let script = "fn update(dt) { if time.tick == 2 { quit(); } } fn draw(canvas) { print(time.tick); }";
    assert_eq!(Project::with_script(script).play().end().expect_code(0).stdout, "1\n2\n");
}

#[test]
fn a_canvas_draws_in_its_nodes_space_afresh_in_each_tick() {
    let project = Project::with_script(
        r##"fn ready() { this.position = vec2(100, 100); this.scale = vec2(2, 2); }
        fn draw(canvas) {
            if time.tick == 1 { canvas.circle(vec2(100, 100), 10, "#ffffff"); }
            canvas.rectangle(vec2(0, 0), vec2(20, 10), "#ff0000");
            canvas.circle(vec2(50, 0), 10, color(0, 1, 0));
            canvas.line(vec2(0, 50), vec2(50, 50), "#0000ff", 4);
            canvas.polygon([vec2(100, 0), vec2(120, 0), vec2(100, 20)], "#ffff00");
        }"##,
    );
    project.run(&["run", "--headless", "--ticks", "2", "--screenshot", "shot.png"]).expect_code(0);
    let image = read_png(&project.path("shot.png"));
    for (color, points) in [
        ([255, 0, 0, 255], &[(81, 91), (118, 108)][..]),
        ([0, 255, 0, 255], &[(200, 100), (217, 100)]),
        ([0, 0, 255, 255], &[(150, 197), (150, 202)]),
        ([255, 255, 0, 255], &[(305, 105)]),
        ([0x20, 0x20, 0x28, 255], &[(122, 100), (217, 117), (150, 206), (330, 130), (300, 300)]),
    ] {
        points.iter().for_each(|&(x, y)| assert_eq!(image.pixel(x, y), color, "at {x}, {y}"));
    }
}

#[test]
fn top_down_runs_compiled() {
    let profile = |mode: &[&str]| {
        let arguments = [&["run", "--headless", "--ticks", "3000", "--profile"], mode].concat();
        let stderr = run(repository(), &arguments).expect_code(0).stderr;
        let line = stderr.lines().find(|line| line.contains("top_down") && line.contains("update"));
        line.unwrap_or_else(|| panic!("{stderr}")).to_owned()
    };
    assert!(!profile(&[]).contains("interpreted"));
    assert!(profile(&["--interpret"]).contains("interpreted"));
}

fn start(project: &Project) -> LiveGame {
    let game = LiveGame::new(Arc::new(Folder::open(project.root()).unwrap()), Launch::default(), |_| {});
    assert!(game.problems().is_empty(), "{:?}", game.problems());
    game
}

fn tap(game: &mut LiveGame, binding: &str, pad: Player) {
    let binding = Binding::parse(binding).ok().unwrap();
    game.input(InputEvent::press(binding, pad));
    game.input(InputEvent::release(binding, pad).unwrap());
    game.tick();
}

#[test]
fn a_dash_rumbles_the_pad_once() {
    let (project, pad) = (Project::sample(), Player::new(1).unwrap());
    let mut game = start(&project);
    tap(&mut game, "pad:east", pad);
    let rumbles = game.take_rumbles();
    assert!(matches!(&rumbles[..], [only] if only.pad == pad && only.strong > 0.0 && only.seconds == 0.15));
    tap(&mut game, "pad:east", pad);
    assert!(game.take_rumbles().is_empty());
}

#[test]
fn a_players_rumble_reaches_only_their_pad() {
    let project = Project::with_script("fn update(dt) { input.player(2).rumble(0.25, 1, 0.5); }");
    let mut game = start(&project);
    Player::all().take(3).for_each(|pad| game.input(InputEvent::PadConnected(pad)));
    game.tick();
    let rumbles =
        game.take_rumbles().into_iter().map(|all| (all.pad.number(), all.weak, all.strong, all.seconds));
    assert_eq!(rumbles.collect::<Vec<_>>(), [(2, 0.25, 1.0, 0.5)]);
}

#[test]
fn a_stall_in_mid_jump_leaves_the_arc_as_it_is() {
    let project = Project::with_script(
        "let speed = -400.0; fn update(dt) { this.speed += 1200 * dt; this.position.y += this.speed * dt; }",
    );
    let arc = |stall: Duration| {
        let (mut game, mut now, mut states) = (start(&project), Instant::now(), Vec::new());
        let mut clock = Clock::new(60, now);
        for frame in 0..100 {
            now += Duration::from_millis(7) + if frame == 40 { stall } else { Duration::ZERO };
            for _ in 0..clock.advance(now) {
                game.tick();
                states.push(game.state_hash());
            }
        }
        states
    };
    let (smooth, stalled) = (arc(Duration::ZERO), arc(Duration::from_secs(5)));
    assert!(smooth.len() == 42 && stalled.starts_with(&smooth) && stalled.len() <= smooth.len() + 5);
}

#[test]
fn the_same_seed_and_input_give_the_same_state_in_any_process_and_mode() {
    let project = Project::sample();
    project.write(
        "tests/wander.rhai",
        r#"fn test_wander() {
            scene.every(0.1, || {
                let spark = scene.add("Node", #{ groups: ["sparks"], position: scene.Player.position });
                spark.tween("rotation", random(), random(), "elastic_out").on("finished", || spark.free());
            });
            for turn in 0..20 {
                stick("left", vec2(1, 0).rotated(random() * TAU));
                press("pad:east");
                release("pad:east");
                step(20);
                print(state_hash());
            }
        }"#,
    );
    let hashes =
        |mode: &[&str]| project.run(&[&["test", "--filter", "wander"], mode].concat()).expect_code(0).stdout;
    let first = hashes(&[]);
    assert_eq!(first.lines().collect::<std::collections::BTreeSet<_>>().len(), 22);
    assert_eq!([hashes(&[]), hashes(&["--interpret"])], [first.as_str(); 2]);
}

#[test]
fn the_seed_chooses_the_random_numbers() {
    let project = Project::with_script("fn ready() { print(random()); }");
    let draw = |seed: &[&str]| project.run(&[&ONE_TICK, seed].concat()).expect_code(0).stdout;
    assert_eq!(draw(&["--seed", "7"]), draw(&["--seed", "7"]));
    assert_ne!(draw(&["--seed", "7"]), draw(&["--seed", "8"]));
    assert_ne!(draw(&[]), draw(&[]));
}
