//! `hotfoot-player`, the program that an export is made from.

use super::*;

const PLAYER: &str = env!("CARGO_BIN_EXE_hotfoot-player");

#[test]
fn the_player_links_none_of_the_tools() {
    let (player, tools) = (notices::linked("hotfoot-player", &[]), notices::linked("hotfoot", &[]));
    for name in ["egui ", "notify ", "lsp-server "] {
        let has = |crates: &std::collections::BTreeSet<String>| crates.iter().any(|it| it.starts_with(name));
        assert!(has(&tools) && !has(&player), "{name}");
    }
}

#[test]
fn an_export_is_the_player_with_the_game_appended() {
    let game = Exported::of(Project::with_script("fn ready() { print(1); }"));
    assert!(fs::read(&game.file).unwrap().starts_with(&fs::read(PLAYER).unwrap()));
}

#[test]
fn the_player_plays_a_project_beside_it_and_says_when_there_is_none() {
    let project = Project::with_script("fn ready() { print(\"here\"); quit(); }");
    let start = |program: &Path| Live::start(with_program(program, &project.command(&["--headless"]))).end();
    assert!(start(Path::new(PLAYER)).expect_code(1).stderr.contains("there is no game here"));
    let copy = project.path(&format!("game{EXE_SUFFIX}"));
    fs::copy(PLAYER, &copy).unwrap();
    assert_eq!(start(&copy).expect_code(0).stdout, "here\n");
}

#[test]
fn an_export_names_the_player_that_it_lacks() {
    let project = Project::with_script("");
    let alone = beside(&project, &format!("hotfoot{EXE_SUFFIX}"));
    fs::copy(env!("CARGO_BIN_EXE_hotfoot"), &alone).unwrap();
    let ended = Live::start(with_program(&alone, &project.command(&["export", "-o", "dist/game"]))).end();
    let stderr = ended.expect_code(1).stderr;
    assert!(stderr.contains("hotfoot-player") && stderr.contains("--runtime"), "{stderr}");
}
