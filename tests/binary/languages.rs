//! Translations and the system's language, with the real binary.

use crate::support::{Live, Project, Save, repository, with_program};

const TEXTS: &str = "text/all.csv";
const SETTINGS: &str =
    "[game]\nid = \"languages\"\nmain_scene = \"assets/main.toml\"\ntranslations = \"text/all.csv\"\n";
const LABEL: &str = "type = \"Label\"\ntext = \"menu.quit\"\nscript = \"scripts/main.rhai\"\n";
const PRINTS_TEXT: &str = "let shown = \"\";
    fn update(dt) { if this.shown_text != this.shown { this.shown = this.shown_text; print(this.shown); } }";

fn project(script: &str) -> Project {
    let texts = "key,en,de\nmenu.quit,Quit,Beenden\n";
    Project::new(&[
        ("project.toml", SETTINGS),
        ("assets/main.toml", LABEL),
        ("scripts/main.rhai", script),
        (TEXTS, texts),
    ])
}

/// Where the environment names the system's languages.
#[cfg(target_os = "linux")]
fn run_in(languages: &str, project: &Project, arguments: &[&str]) -> crate::support::Ended {
    let mut command = project.command(arguments);
    command.env("LANGUAGE", languages);
    Live::start(command).end()
}

#[test]
#[cfg(target_os = "linux")]
fn the_system_language_is_followed_and_recorded() {
    let project = project(PRINTS_TEXT);
    let record = ["run", "--headless", "--ticks", "3", "--record", "played.replay"];
    assert_eq!(run_in("ja:de_AT:en", &project, &record).expect_code(0).stdout, "Beenden\n");
    let replay = ["run", "--headless", "--replay", "played.replay"];
    assert_eq!(run_in("en", &project, &replay).expect_code(0).stdout, "Beenden\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_chosen_language_is_kept_for_the_next_launch() {
    let project = project("fn ready() { print(this.shown_text); locale.current = \"de\"; quit(); }");
    for expected in ["Quit\n", "Beenden\n"] {
        assert_eq!(run_in("en", &project, &["run", "--headless"]).expect_code(0).stdout, expected);
    }
}

#[test]
fn the_file_reloads_unless_it_is_broken() {
    let project = project(PRINTS_TEXT);
    project.write(TEXTS, "key,en\nmenu.quit,Quit\n");
    let mut game = project.play();
    game.wait_for("Quit");
    project.save(Save::ByRename, TEXTS, "key,en\nmenu.quit,Stop\nmenu.quit,Stop\n");
    game.wait_for_stderr("the key `menu.quit` is also on line 2");
    project.save(Save::ByRename, TEXTS, "\u{feff}Key; EN\r\n;\r\nmenu.quit;\"Leave; now\"\r\n");
    game.wait_for("Leave; now");
    assert_eq!(game.stdout(), "Quit\nLeave; now\n");
}

#[test]
fn check_lists_missing_keys_forms_and_placeholders() {
    let project = project(r#"fn ready() { tr("menu.qiut"); tr("hi"); tr("gems"); tr("hi", #{ name: 1 }); }"#);
    project.write(TEXTS, "key,en,ru,Deutsch\nMenu,,\nmenu.exit,Quit,\nhi,Hi {name},{nmae}\ngems.one,A gem,{count}\ngems.other,{count} gems,\n");
    let ended = project.run(&["check"]).expect_code(0);
    let causes: Vec<_> = ended.stderr.lines().filter_map(|line| line.strip_prefix("warning: ")).collect();
    let expected = [
        "the translations have no key `menu.quit`",
        "the translations have no key `menu.qiut`",
        "`hi` is given no value for `{name}`",
        "`gems` has plural forms, so it needs a `count`",
        "`Deutsch` is not a language's code, so its column is left out",
        "`ru` has no text for `menu.exit`, `gems.few`, `gems.many`",
        "in `ru`, `hi` has `{nmae}` where `en` has `{name}`",
    ];
    assert_eq!(causes, expected);
}

#[test]
fn a_wrong_header_is_explained() {
    let cases = [
        ("", "the file is empty"),
        ("id,en\n", "no column is named `key`"),
        ("key,pt-br,pt_BR\n", "two columns are for the language `pt-BR`"),
        ("key,English,_notes\n", "no column is named by a language's code"),
    ];
    for (texts, expected) in cases {
        let project = project("");
        project.write(TEXTS, texts);
        let stderr = project.run(&["check"]).expect_code(1).stderr;
        assert!(stderr.contains(expected) && stderr.contains("all.csv:1:"), "{stderr}");
    }
}

#[test]
fn a_game_may_have_its_own_tr_and_locale() {
    let project =
        Project::with_script("fn tr(key) { key + locale.name }\nfn ready() { print(tr(\"my \")); }");
    project.write(
        "project.toml",
        project.read("project.toml") + "[autoload]\nlocale = \"scripts/locale.rhai\"\n",
    );
    project.write("scripts/locale.rhai", "");
    let ended = project.run(&["run", "--headless", "--ticks", "1"]).expect_code(0);
    assert_eq!((&*ended.stdout, &*ended.stderr), ("my locale\n", ""));
}

#[test]
fn an_export_has_the_translations_their_images_and_with_a_thai_font_the_dictionary() {
    let project = project("fn ready() { print(this.size); }");
    let exported = |expected: &str| {
        let file = project.root().with_file_name(format!("exported{}", std::env::consts::EXE_SUFFIX));
        let listing = project.run(&["export", "-o", file.to_str().unwrap()]).expect_code(0).stdout;
        let command = with_program(&file, &project.command(&["--headless", "--ticks", "1"]));
        let ended = Live::start(command).end().expect_code(0);
        assert_eq!(ended.stdout, expected);
        listing
    };
    for name in ["icon.png", "blocks.png", "blocks.fnt"] {
        project.write(
            &format!("art/{name}"),
            std::fs::read(repository().join("tests/games/text/assets").join(name)).unwrap(),
        );
    }
    project.write("assets/main.toml", format!("{LABEL}markup = true\nsize = [25, 0]\n"));
    project.write(TEXTS, "key,en\nmenu.quit,[img=art/icon.png]\n");
    assert!(!exported("(25.0, 40.0)\n").contains("thai"));
    project.write("assets/main.toml", project.read("assets/main.toml") + "font = \"art/blocks.fnt\"");
    project.write(TEXTS, "key,th\nmenu.quit,ภาษาไทยมีหลายคำ\n");
    assert!(exported("(25.0, 40.0)\n").contains("thai.words"));
}
