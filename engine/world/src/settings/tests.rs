use super::*;
use crate::input::{Binding, Player};
use hotfoot_problem::{Problem, Source};

const MINIMAL: &str = "[game]\nmain_scene = \"main.toml\"\n";

const EVERYTHING: &str = r##"
[game]
name = "Top Down"
id = "top-down-k3x9"
version = "1.4-beta.2"
main_scene = "./assets/room.toml"
tick_rate = 120

[window]
size = [320, 180.0]
scaling = "integer"
filter = "linear"
background = "#000000"

[physics]
gravity = [0, 9.5]
layers = ["player", "default", "enemies"]

[players.2]
dash = ["right_shift"]

[input]
dash = ["Left Shift", "pad:east"]
full-throttle = { bindings = ["w", "pad:right_trigger"], deadzone = 0.1 }
ui_accept = "z"
ui_left = { deadzone = 0.3 }

[autoload]
Zoo = "scripts/zoo.rhai"
Game = "assets/game.toml"

[links]
store = "https://example.com/game?a=1&b=%20"

[export]
include = ["data/*.json"]
"##;

fn parse(text: &str) -> (Option<Settings>, Vec<Problem>) {
    Settings::parse(&Source::new(SETTINGS_FILE, text))
}

#[test]
fn only_the_main_scene_is_required() {
    let (settings, problems) = parse(MINIMAL);
    assert_eq!(problems, []);
    let mut settings = settings.unwrap();
    assert_eq!(settings.game.main_scene.take().unwrap().place.to_string(), "project.toml:2:14");
    assert_eq!(settings, Settings::default());
    assert!(parse("").1[0].cause.contains("no main scene"));
}

#[test]
fn every_setting_is_read() {
    let (settings, problems) = parse(EVERYTHING);
    assert_eq!(problems, []);
    let Settings { game, window, physics, actions, autoloads, export, links } = settings.unwrap();
    assert_eq!(version_numbers(&game.version), Some([1, 4, 0]));
    assert_eq!(links["store"], "https://example.com/game?a=1&b=%20");
    assert_eq!((&*game.name, game.id.as_deref(), game.tick_rate), ("Top Down", Some("top-down-k3x9"), 120));
    assert_eq!(game.main_scene.unwrap().path, "assets/room.toml");
    let (scaling, filter) = (Scaling::Integer, TextureFilter::Linear);
    assert_eq!(
        window,
        WindowSettings {
            size: UVec2::new(320, 180),
            scaling,
            filter,
            pixel_grid: false,
            background: Color::BLACK
        }
    );
    assert_eq!(physics.gravity, DVec2::new(0.0, 9.5));
    assert_eq!(physics.layers, ["default", "player", "enemies"]);
    assert_eq!(autoloads.iter().map(|autoload| &autoload.name).collect::<Vec<_>>(), ["Zoo", "Game"]);
    assert_eq!(export.include.iter().map(|glob| &glob.pattern).collect::<Vec<_>>(), ["data/*.json"]);

    let action = |name| actions.actions().iter().find(|action| action.name == name).unwrap();
    let binding = |name| Binding::parse(name).unwrap();
    assert_eq!(action("dash").bindings, ["left_shift", "pad:east"].map(binding));
    assert_eq!(action("dash").player_bindings, [(Player::new(2).unwrap(), binding("right_shift"))]);
    assert_eq!(action("ui_accept").bindings, [binding("z")]);
    assert_eq!((action("ui_left").bindings.len(), action("ui_left").deadzone), (4, 0.3));
    assert_eq!(actions.constants().last(), Some(("ACTION_FULL_THROTTLE".into(), "full-throttle")));
}

#[test]
fn all_errors_are_reported_at_once_with_location_and_fix() {
    let lines = [
        ("tick_rate = 0", "from 1 to 1000"),
        ("id = \"../x\"", "names a folder"),
        ("version = \"1.2.3.4\"", "up to three numbers"),
        ("nmae = 1", "did you mean `name`?"),
        ("size = [1, 1]", "belongs under [window]"),
        ("[windw]", "did you mean `window`?"),
        ("[window]\nsize = [960, 99999]", "from 1 to 8192"),
        ("scaling = \"intger\"", "did you mean `integer`?"),
        ("background = \"red\"", "not a colour"),
        ("[physics]\ngravity = [0, nan]", "not finite"),
        ("layers = [\"a\", \"a\"]", "twice"),
        ("[input]\ndash = [\"a\", \"spcae\"]", "did you mean `space`?"),
        ("Dash = []", "share the constant `ACTION_DASH`"),
        ("\"é!\" = []", "cannot give scripts a constant"),
        ("one = [1]", "expected a string"),
        ("fire = { deadzone = 1 }", "less than 1"),
        ("aim = { binding = [] }", "did you mean `bindings`?"),
        ("[players.9]", "[players.8]"),
        ("[players.2]\ndahs = []", "did you mean `dash`?"),
        ("[links]\na = \"http://example.com\"", "starts with `https://`"),
        ("b = \"file:///etc\"", "starts with `https://`"),
        ("c = 'https://example.com/a b'", "percent-encode"),
        ("[autoload]\ninput = \"a.rhai\"", "already have a use"),
        ("\"My Game\" = \"a.rhai\"", "could not write"),
        ("A = \"../a.rhai\"", "leaves the project"),
        ("B = \"a.png\"", "`.rhai` or `.toml`"),
    ];
    let (settings, problems) = parse(&format!("{MINIMAL}{}", lines.map(|(line, _)| line).join("\n")));
    assert!(settings.is_none());
    assert_eq!(problems.len(), lines.len(), "{problems:#?}");
    let mut line = MINIMAL.lines().count();
    for ((text, expected), problem) in lines.iter().zip(problems) {
        line += text.lines().count();
        assert!(problem.place.line() == line && problem.to_string().contains(expected), "{text}\n{problem}");
    }
}

#[test]
fn each_line_with_bad_syntax_is_one_problem() {
    let (settings, problems) = parse(&format!("{MINIMAL}name = Top Down\ntick_rate = 60\nid = \"open\n"));
    assert!(settings.is_none());
    assert_eq!(problems.iter().map(|problem| problem.place.line()).collect::<Vec<_>>(), [3, 5]);
}

#[test]
fn the_layer_limit_counts_the_default_one() {
    for (count, is_accepted) in [(63, true), (64, false)] {
        let names: Vec<_> = (0..count).map(|layer| layer.to_string()).collect();
        assert_eq!(parse(&format!("{MINIMAL}[physics]\nlayers = {names:?}")).0.is_some(), is_accepted);
    }
}

#[test]
fn a_damaged_file_gives_either_settings_or_a_problem() {
    let deep = format!("{MINIMAL}name = {}", "[".repeat(100_000));
    let cuts = (0..EVERYTHING.len()).flat_map(|at| {
        [EVERYTHING[..at].to_owned(), format!("{}{}", &EVERYTHING[..at], &EVERYTHING[at + 1..])]
    });
    for text in cuts.chain([deep]) {
        let (settings, problems) = parse(&text);
        assert_eq!(settings.is_some(), problems.is_empty(), "{text}");
    }
}
