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
fn check_finds_missing_and_damaged_sounds() {
    let project = game(r#"audio.music("assets/tome.ogg"); audio.play("assets/cut.ogg");"#);
    let stderr = project.run(&["check"]).expect_code(1).stderr;
    assert!(stderr.contains("`assets/tone.ogg`") && stderr.contains("cut short"), "{stderr}");
}

#[test]
fn a_damaged_sound_is_an_error_with_no_device() {
    let project = game(r#"for name in ["cut"] { audio.play(`assets/${name}.ogg`); }"#);
    let stderr = project.run(&["run", "--headless", "--ticks", "1"]).expect_code(1).stderr;
    assert!(
        stderr.contains("`assets/cut.ogg`: the sound is cut short") && stderr.contains("main.rhai:1:"),
        "{stderr}"
    );
}

/// ALSA reads `.asoundrc` in the game's home, where the default device is made one that is missing, or a file.
#[cfg(target_os = "linux")]
#[test]
fn a_window_is_quiet_about_a_missing_device_and_plays_on_one_that_is_there() {
    let project = game(
        r#"audio.music("assets/tone.ogg");
           this.after(0.05, || print("playing"));
           this.every(0.1, || if input.pressed("ui_accept") { print(audio.current_music); quit(); });"#,
    );
    let (screen, heard) = (crate::support::Screen::new(), project.home().join("heard.raw"));
    std::fs::create_dir(project.home()).unwrap();
    // The file is a pipe, so that the game is held to the pace at which the test reads.
    assert!(std::process::Command::new("mkfifo").arg(&heard).status().unwrap().success());
    let to_file = format!("type file\nslave.pcm {{ type null }}\nformat raw\nfile \"{}\"", heard.display());
    for device in ["type hw\ncard NoSuchCard", &to_file] {
        std::fs::write(project.home().join(".asoundrc"), format!("pcm.!default {{\n{device}\n}}\n")).unwrap();
        let mut game = screen.play(&project);
        game.wait_for("playing");
        if device == to_file {
            let (heard, (sender, sounded)) = (heard.clone(), std::sync::mpsc::channel());
            std::thread::spawn(move || {
                let (mut pipe, mut samples) = (std::fs::File::open(heard).unwrap(), [0; 4096]);
                while std::io::Read::read_exact(&mut pipe, &mut samples).is_ok() {
                    if samples.iter().any(|&byte| byte != 0) {
                        let _ = sender.send(());
                    }
                    std::thread::sleep(std::time::Duration::from_millis(10));
                }
            });
            assert!(crate::support::poll(|| sounded.try_recv().ok()).is_some(), "{}", game.stderr());
        }
        screen.press("space");
        let ended = game.end().expect_code(0);
        screen.release("space");
        assert_eq!(ended.stdout, "playing\nassets/tone.ogg\n");
        assert!(!ended.stderr.contains("ALSA"), "{}", ended.stderr);
    }
}
