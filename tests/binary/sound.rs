//! Sound with the real binary. The mixed samples are tested beside the mixer.

use crate::support::{Project, repository};

fn game(statements: &str) -> Project {
    let project = Project::with_script(&format!("fn ready() {{ {statements} }}"));
    let tone = std::fs::read(repository().join("engine/assets/src/sound/fixtures/tone.ogg")).unwrap();
    project.write("assets/tone.ogg", &tone);
    project.write("assets/cut.ogg", &tone[..tone.len() / 2]);
    project
}

#[test]
fn a_damaged_sound_is_an_error_with_no_device() {
    let project = game(r#"audio.play("assets/cut.ogg");"#);
    let stderr = project.run(&["run", "--headless", "--ticks", "1"]).expect_code(1).stderr;
    assert!(
        stderr.contains("`assets/cut.ogg`: the sound is cut short") && stderr.contains("main.rhai:1:"),
        "{stderr}"
    );
}
