//! Fonts, and mistakes with text, with the real binary.

use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};

use crate::support::{Project, Save};

const LABEL: &str =
    "type = \"Label\"\ntext = \"iiii\"\nfont = \"assets/main.ttf\"\nscript = \"scripts/main.rhai\"\n";
const PRINTS_WIDTH: &str = "let width = 0.0;
    fn update(dt) { if this.size.x != this.width { this.width = this.size.x; print(`width ${this.width}`); } }";

fn label_in(font: &[u8]) -> Project {
    let project = Project::new(&[("assets/main.toml", LABEL), ("scripts/main.rhai", PRINTS_WIDTH)]);
    project.write("assets/main.ttf", font);
    project
}

#[test]
fn a_saved_font_replaces_the_old_one_unless_it_is_damaged() {
    let project = label_in(HACK_REGULAR);
    let mut game = project.play();
    game.wait_for("width 49.0");
    project.save(Save::ByRename, "assets/main.ttf", &UBUNTU_LIGHT[..5000]);
    game.wait_for_stderr("the font is damaged: the file is cut short");
    assert_eq!(game.stdout(), "width 49.0\n");
    project.save(Save::ByRename, "assets/main.ttf", UBUNTU_LIGHT);
    game.wait_for("width 19.0");
}

#[test]
fn check_names_the_place_of_a_font_that_is_none() {
    let stderr = label_in(b"not a font").run(&["check"]).expect_code(1).stderr;
    assert!(stderr.contains("it is not a TTF or OTF font") && stderr.contains("main.toml:3:"), "{stderr}");
}

#[test]
fn mistakes_with_text_are_explained() {
    let cases = [
        (r#"this.add("Label", #{ font_size: 0 })"#, "`font_size`: it must be from 1 to 2000, not 0"),
        (r#"this.add("Panel", #{ size: vec2(1e30, 1) })"#, "`size`: it must be from 0 to 1000000"),
        (r#"this.add("Label", #{ text: [1] })"#, "expected a string or a number"),
        (r#"this.add("Label", #{ anchor: "topleft" })"#, "did you mean `top_left`?"),
        (r#"let s = ""; s.pad(30000, "x"); canvas.text(vec2(0, 0), s)"#, "at most 20000 bytes"),
        (r#"canvas.text(vec2(0, 0), 1, #{ font_sise: 9 })"#, "did you mean `font_size`?"),
        (r##"canvas.text(vec2(0, 0), 1, 1e9, "#ffffff")"##, "it must be from 1 to 2000"),
        (r#"canvas.texture(vec2(0, 0), "assets/none.png")"#, "assets/none.png"),
    ];
    for (statement, expected) in cases {
        let project = Project::with_script(&format!("fn draw(canvas) {{ {statement}; }}"));
        let stderr = project.run(&["run", "--headless", "--ticks", "1"]).expect_code(1).stderr;
        assert!(stderr.contains(expected) && stderr.contains("main.rhai:1:"), "{stderr}");
    }
}

#[test]
fn a_font_that_was_unloaded_sets_text_as_before() {
    // It is large enough to be unloaded, once it has been unused for a minute.
    let project = label_in(&[HACK_REGULAR, &vec![0; 5 << 20]].concat());
    let script = r#"fn update(dt) {
        if time.tick == 2 { this.font = (); }
        if time.tick == 4500 { this.font = "assets/main.ttf"; }
        if time.tick % 4500 == 1 { print(this.size.x); }
    }"#;
    project.write("scripts/main.rhai", script);
    let ended = project.run(&["run", "--headless", "--ticks", "4501"]).expect_code(0);
    assert_eq!(ended.stdout, "49.0\n49.0\n");
}

#[test]
fn check_warns_of_characters_that_no_font_has_and_of_emoji_that_cannot_be_drawn() {
    let project =
        Project::with_script("fn ready() { print(\"✓\"); this.add(\"Label\", #{ text: \"é→😀漢\" }); }");
    project.write("assets/star.toml", "type = \"Label\"\ntext = \"\\u2605\\u00ad\"");
    let stderr = project.run(&["check"]).expect_code(0).stderr;
    for expected in
        ["no font has `漢` (U+6F22), `😀` (U+1F600)\n", "no font has `★` (U+2605)\n", "star.toml:2:"]
    {
        assert!(stderr.contains(expected), "{stderr}");
    }
    project.write("assets/emoji.ttf", include_bytes!("fixtures/emoji-v1.ttf"));
    let stderr = project.run(&["check"]).expect_code(0).stderr;
    assert!(stderr.contains("no font has `漢`") && stderr.contains("the COLRv1 format"), "{stderr}");
}

#[test]
fn check_finds_mistakes_in_markup() {
    let scene = "type = \"Label\"\ntext = \"[color=red]a[/b][img=assets/none.png]\"\n";
    let project = Project::new(&[("assets/main.toml", scene)]);
    assert_eq!(project.run(&["check"]).expect_code(0).stdout, "No problems.\n");
    project.write("assets/main.toml", format!("{scene}markup = true"));
    let stderr = project.run(&["check"]).expect_code(1).stderr;
    for expected in ["`[color=red]` is shown as text", "no `[b]` is open", "assets/none.png", "main.toml:2:"]
    {
        assert!(stderr.contains(expected), "{stderr}");
    }
}
