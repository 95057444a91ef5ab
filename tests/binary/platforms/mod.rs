//! Builds for other platforms, under emulation. `./dev test-windows`, `test-arm64` and `test-web` make them and run these.

mod web;
mod windows;

use std::path::PathBuf;
use std::process::Command;

use crate::rewinding::play_and_rewind;
use crate::support::{Ended, Live, Project, chosen_seed, repository, samples};

fn built_for(target: &str, program: &str) -> PathBuf {
    repository().join("target/cross").join(target).join("debug").join(program)
}

/// Every sample is recorded here under random input, and `run` replays that. A replay verifies the hash of each tick.
fn expect_same_replays(run: impl Fn(&Project, &[&str]) -> Ended) {
    let project = Project::sample();
    let mut compiled = Vec::new();
    for scene in samples() {
        project.write("played", play_and_rewind(&scene, chosen_seed(), false).1);
        let profile =
            run(&project, &["run", "--headless", "--replay", "played", "--profile"]).expect_code(0).stderr;
        let functions = profile.lines().filter(|line| line.contains(".rhai"));
        for function in functions {
            match function.split_once("(interpreted: ") {
                Some((_, why)) => assert!(why.starts_with("it has not run enough"), "{function}"),
                None => compiled.push(function.to_owned()),
            }
        }
    }
    assert!(compiled.len() >= samples().len(), "{compiled:#?}");
}

#[test]
#[ignore = "./dev test-arm64 runs it"]
fn arm64_replays_every_sample_and_passes_the_game_tests() {
    let run = |project: &Project, arguments: &[&str]| {
        let mut qemu = Command::new("qemu-aarch64");
        qemu.arg(built_for("aarch64-unknown-linux-gnu", "hotfoot"))
            .args(arguments)
            .current_dir(project.root());
        Live::start(qemu).end()
    };
    expect_same_replays(run);
    for name in ["scripts", "sharing"] {
        let project = Project::copy_of(&repository().join("tests/games").join(name));
        assert_eq!(run(&project, &["test"]), project.run(&["test"]).expect_code(0), "{name}");
    }
}
