//! `hotfoot why`, and an error's card in a real window.

use std::sync::Arc;
use std::time::Duration;

use hotfoot_assets::Image;
use hotfoot_game::Launch;
use hotfoot_tools::LiveGame;
use hotfoot_tools::debug::Answer;

use crate::support::{Project, Screen, TestRng, chosen_seed, sample_in_memory, samples};

const OFFER: [u8; 3] = [96, 255, 190];
const PLACE: [u8; 3] = [120, 190, 255];

const SCENE: &str = "script = \"scripts/main.rhai\"\n[Player]\nscript = \"scripts/player.rhai\"\n";
const MAIN: &str = "fn update(dt) {
    print(\"noise\");
    if time.tick == 2 { this.Player.hurt(1); }
    if time.tick == 4 { this.Player.tween(\"hp\", 0.0, 0.001); }
    if time.tick == 7 { this.Player.free(); }
}";
const PLAYER: &str =
    "let hp = 3.0;\nlet bag = #{ items: [1] };\nfn hurt(by) { this.hp -= by; this.bag.items[0] = 5; }";

fn recorded(main: &str) -> Project {
    let files = [("assets/main.toml", SCENE), ("scripts/main.rhai", main), ("scripts/player.rhai", PLAYER)];
    let project = Project::new(&files);
    project.run(&["run", "--headless", "--ticks", "9", "--record", "bug.replay"]);
    project
}

#[test]
fn why_prints_each_change_with_its_stack_or_its_cause() {
    let project = recorded(MAIN);
    let expected = "tick 0: absent -> 3.0, by the launch
tick 2: 3.0 -> 2.0
    in `hurt`, at scripts/player.rhai:3:23
    in `update`, at scripts/main.rhai:3:37
tick 5: 2.0 -> 0.0, by a tween
tick 7: 0.0 -> absent, by a free or a scene change";
    assert_eq!(project.run(&["why", "bug.replay", "Player.hp"]).expect_code(0).stdout.trim_end(), expected);
    let inside = project.run(&["why", "bug.replay", "scene/Player.bag.items[0]", "."]).expect_code(0);
    assert!(inside.stdout.contains("tick 2: 1 -> 5\n    in `hurt`"), "{}", inside.stdout);
}

#[test]
fn why_names_a_wrong_name_and_reports_the_error_that_ends_a_replay() {
    let project = recorded("fn update(dt) { this.Player.hp = (); this.Player.hurt(1); }");
    let ended = project.run(&["why", "bug.replay", "Player.hp"]).expect_code(1);
    assert!(
        ended.stdout.contains("tick 1: 3.0 -> ()") && ended.stderr.contains("player.rhai:3:"),
        "{}",
        ended.stdout
    );

    let project = recorded(MAIN);
    for (value, code, help) in
        [("Playr.hp", 1, "`Player`?"), ("Player.bagg", 1, "`bag`?"), ("hp", 2, "`Player.hp`")]
    {
        let stderr = project.run(&["why", "bug.replay", value]).expect_code(code).stderr;
        assert!(stderr.contains(help), "{stderr}");
    }
}

#[test]
fn in_every_sample_a_traced_tick_goes_as_it_was_played() {
    const TICKS: u64 = 60;
    let (mut rng, mut changes, mut listings) = (TestRng::new(chosen_seed()), 0, 0);
    for scene in samples() {
        let launch = Launch { scene: Some(scene.clone()), live: true, ..Launch::default() };
        let mut game = LiveGame::new(Arc::new(sample_in_memory()), launch, |_| {});
        for _ in 0..TICKS {
            rng.input().into_iter().for_each(|event| game.input(event));
            game.tick();
        }
        let (hash, tree) = (game.state_hash(), game.inspect().tree());
        let scripted: Vec<_> = tree.walk(tree.top()).filter(|&id| tree.script(id).is_some()).collect();
        drop(tree);
        for _ in 0..6 {
            let node = scripted[rng.below(scripted.len())];
            game.trace_source(node);
            let trace = game.source_trace().unwrap();
            assert_eq!(trace.error, None, "{scene}");
            listings += trace.listings.len();

            game.watch(node, "position").unwrap();
            game.ask_why(TICKS);
            while !game.investigate(Duration::MAX) {}
            let plot = game.plot().unwrap();
            let last = (1..=TICKS).rfind(|&tick| plot.sample_at(tick).unwrap().has_changed);
            match game.answer().unwrap() {
                Answer::Changed(change) => {
                    assert!(
                        last == Some(change.tick) && !change.to_string().contains("too slow"),
                        "{scene}: {change}"
                    );
                    changes += 1;
                }
                Answer::Unchanged(_) => assert_eq!(last, None, "{scene}"),
            }
            game.seek(TICKS);
            assert_eq!(game.state_hash(), hash, "{scene}");
        }
    }
    assert!(changes > 0 && listings > 0);
}

/// Clicks the first link of that colour, which is found by its underline.
#[track_caller]
fn click_link(screen: &Screen, name: &str, color: [u8; 3]) {
    let find = |picture: &Image| {
        let is_colored = |x, y| picture.pixel(x, y).iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 12);
        let mut pixels = (0..360).flat_map(|y| (20..600).map(move |x| (x, y)));
        pixels.find(|&(x, y)| (x..x + 30).all(|x| is_colored(x, y)))
    };
    let (x, y) = find(&screen.wait_for_picture(name, |picture| find(picture).is_some())).unwrap();
    screen.xdotool(&["mousemove", &(x + 10).to_string(), &(y - 5).to_string(), "click", "1"]);
}

#[cfg(unix)]
#[test]
fn a_misspelt_key_in_computed_data_is_found_and_cured_from_its_card() {
    let script = "let cooldown = 0.0;
fn weapons() { let all = #{}; for row in data(\"weapons.toml\").weapons { all[row.name] = #{} + row; } all }

fn update(dt) {
    this.cooldown -= dt;
    if time.tick == 5 { this.cooldown = weapons()[\"pis\" + \"tol\"].delay; }
    if time.tick == 7 { print(`cooling: ${this.cooldown > 0.1}`); }
}";
    let weapons = |key: &str| format!("[[weapons]]\r\nname = \"pistol\"\r\n{key} = 0.2 # seconds\r\n");
    let (project, screen) = (Project::with_script(script), Screen::new());
    project.write("weapons.toml", weapons("dealy"));
    let mut command = project.command(&["run"]);
    command.env("HOTFOOT_EDITOR", "sh -c 'echo \"opened $0\" >&2' {file}:{line}");
    let mut game = screen.show(command);
    screen.focus(&game);
    game.wait_for_stderr("became `()` in tick 5, in `update`, at scripts/main.rhai:6:");
    game.wait_for_stderr("no key `delay` but has `dealy`");

    click_link(&screen, "the error's place", PLACE);
    assert!(game.wait_for_stderr("opened /").ends_with("scripts/main.rhai:5"));
    click_link(&screen, "the offer to rename", OFFER);
    game.wait_for("cooling: true");
    assert_eq!(project.read("weapons.toml"), weapons("delay"));
}
