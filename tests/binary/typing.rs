//! Typing in a real window: a French keyboard, dead keys, and the clipboard of another program.

use std::io::Write;
use std::process::Stdio;

use crate::support::{Project, Screen, poll};

const SCENE: &str = r#"script = "scripts/main.rhai"
[Name]
type = "TextInput"
position = [20, 20]
focused = true
"#;
const SCRIPT: &str = r#"
fn ready() { this.Name.on("submitted", |text| print(`<${text}>`)); }
fn update(dt) {
    if time.tick == 5 { print("ready"); }
    if input.vector(ACTION_UI_LEFT, ACTION_UI_RIGHT, ACTION_UI_UP, ACTION_UI_DOWN) != vec2(0, 0) { print("moved"); }
}"#;

#[test]
fn a_french_keyboard_types_copies_and_pastes_and_that_replays() {
    let (project, screen) = (Project::with_script(SCRIPT), Screen::new());
    project.write("assets/main.toml", SCENE);
    assert!(screen.program("setxkbmap").arg("fr").status().unwrap().success());
    let mut game = screen.start(&project, &["run", "--record", "typed.replay"]);
    screen.focus(&game);
    game.wait_for("ready");
    // X's key codes are places: these are Q, W, 2, [ and E, then Shift with [ and I, on a US keyboard.
    screen.xdotool(&["key", "24", "25", "11", "34", "26", "shift+34", "31", "Return"]);
    assert_eq!(game.wait_for("<"), "<azéêï>");

    // Ctrl+A is where a US keyboard has Ctrl+Q.
    screen.xdotool(&["key", "ctrl+24", "ctrl+53", "Return"]);
    assert_eq!(game.wait_for("<"), "<>");
    let clipboard =
        || screen.program("xclip").args(["-selection", "clipboard", "-o"]).output().unwrap().stdout;
    assert!(poll(|| (clipboard() == "azéêï".as_bytes()).then_some(())).is_some());

    let mut other = screen
        .program("xclip")
        .args(["-selection", "clipboard"])
        .stdin(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    other.stdin.take().unwrap().write_all("Łódź\r\n東京\n".as_bytes()).unwrap();
    other.wait().unwrap();
    assert!(poll(|| clipboard().starts_with("Łódź".as_bytes()).then_some(())).is_some());
    screen.xdotool(&["key", "ctrl+55", "BackSpace", "Return"]);
    assert_eq!(game.wait_for("<"), "<Łódź 東>");

    game.signal("TERM");
    let played = game.end().expect_code(0).stdout;
    assert!(!played.contains("moved"));
    assert_eq!(project.run(&["run", "--headless", "--replay", "typed.replay"]).expect_code(0).stdout, played);
}
