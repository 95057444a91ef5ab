//! Recordings in Chromium. The rest of the web's tests are in `cross/web/tests`.

use super::*;

#[test]
#[ignore = "./dev test-web runs it"]
fn a_browser_replays_every_sample() {
    let (project, player) = (Project::sample(), repository().join("target/web/hotfoot-player.wasm"));
    project.run(&["export", "--runtime", player.to_str().unwrap(), "-o", "game.html"]).expect_code(0);
    let replay = |recording: &str| {
        project.write("played", recording);
        let mut node = Command::new("node");
        node.arg(repository().join("cross/web/play.mjs"))
            .args(["game.html", "--replay", "played"])
            .current_dir(project.root());
        Live::start(node).end()
    };
    let recordings: Vec<_> =
        samples().iter().map(|scene| play_and_rewind(scene, chosen_seed(), false).1).collect();
    for recording in &recordings {
        assert_eq!(replay(recording).expect_code(0).stderr, "");
    }
    // So the hashes are checked there: the same recording fails on an edited game.
    project.write("project.toml", project.read("project.toml").replace("[game]", "[game]\ntick_rate = 50"));
    project.run(&["export", "--runtime", player.to_str().unwrap(), "-o", "game.html"]).expect_code(0);
    assert!(replay(&recordings[0]).expect_code(1).stderr.contains("tick"));
}
