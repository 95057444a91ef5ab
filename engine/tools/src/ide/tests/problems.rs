use std::sync::{Arc, Mutex};

use hotfoot_assets::{Files, Image, MemoryFiles};

use super::{AnalysisHost, FILES, HERO, MAIN, SETTINGS, assistant};

fn places(assistant: &mut AnalysisHost) -> Vec<String> {
    assistant.problems().iter().map(|problem| problem.place.to_string()).collect()
}

#[test]
fn an_edit_brings_and_clears_problems_in_other_files() {
    let mut assistant = assistant();
    assistant.edit(HERO, "fn ready() {\nGame.score = 1; }");
    assert_eq!(places(&mut assistant), [""; 0]);
    assistant.edit("scripts/game.rhai", "let points = 0;");
    assert_eq!(places(&mut assistant), ["scripts/hero.rhai:2:6"]);
    assistant.close("scripts/game.rhai");
    assert_eq!(places(&mut assistant), [""; 0]);
}

#[test]
fn half_typed_settings_do_not_take_away_their_actions() {
    let mut assistant = assistant();
    assistant.edit(HERO, "fn ready() { input.pressed(ACTION_JUMP); }");
    assistant.edit(SETTINGS, &format!("{}[win", FILES[0].1));
    assert_eq!(places(&mut assistant), ["project.toml:11:5"]);
}

#[test]
fn a_file_outside_the_usual_folders_counts_while_it_is_named_or_an_open_script() {
    let files = MemoryFiles::new(FILES);
    files.write("extra/room.toml", "script = \"extra/room.rhai\"");
    files.write("extra/room.rhai", "fn ready() { nope }");
    let mut assistant = AnalysisHost::new(Arc::new(files));
    assistant.edit("Cargo.toml", "[package]\nedition = \"2024\"");
    assert_eq!(places(&mut assistant), [""; 0]);
    assistant.edit(HERO, "fn ready() { change_scene(\"extra/room.toml\"); }");
    assert_eq!(places(&mut assistant), ["extra/room.rhai:1:14"]);
    assistant.close(HERO);
    assert_eq!(places(&mut assistant), [""; 0]);
    assistant.edit("extra/room.rhai", "fn ready() {\nnope }");
    assert_eq!(places(&mut assistant), ["extra/room.rhai:2:1"]);
}

/// Records each file read and each folder listing.
struct Watched(MemoryFiles, Mutex<Vec<String>>);

impl Files for Watched {
    fn read_at_most(&self, path: &str, limit: u64) -> Result<Vec<u8>, String> {
        self.1.lock().unwrap().push(path.to_owned());
        self.0.read_at_most(path, limit)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.1.lock().unwrap().push(format!("{folder}/"));
        self.0.list(folder)
    }

    fn exists(&self, path: &str) -> bool {
        self.0.exists(path)
    }
}

#[test]
fn a_key_press_reads_no_file_and_a_changed_image_is_read_again() {
    let files = Arc::new(Watched(MemoryFiles::new(FILES), Mutex::default()));
    files.0.write("assets/a.png", Image::from_fn(1, 1, |_, _| [0; 4]).encode_png());
    let mut assistant = AnalysisHost::new(files.clone());
    let scene = |z: i32| format!("type = \"Sprite\"\ntexture = \"assets/a.png\"\nz = {z}");
    assistant.edit(MAIN, &scene(1));
    assert_eq!(places(&mut assistant), [""; 0]);
    assert!(std::mem::take(&mut *files.1.lock().unwrap()).contains(&"assets/a.png".to_owned()));

    assistant.edit(MAIN, &scene(2));
    assistant.edit(HERO, "fn ready() { this.z = 1; }");
    assert_eq!(places(&mut assistant), [""; 0]);
    assert_eq!(*files.1.lock().unwrap(), [""; 0]);

    files.0.remove("assets/a.png");
    assistant.files_changed(["assets/a.png".to_owned()]);
    assert_eq!(places(&mut assistant), ["assets/main.toml:2:11"]);
}

#[test]
fn a_script_with_no_project_has_only_its_syntax_checked() {
    let mut assistant = AnalysisHost::new(Arc::new(MemoryFiles::default()));
    assistant.edit("a.rhai", "fn ready() { input.pressed(ACTION_DASH); }");
    assert_eq!(assistant.syntax_problems("a.rhai"), []);
    assistant.edit("a.rhai", "fn ready() { input. }");
    assert_eq!(assistant.syntax_problems("a.rhai").len(), 1);
    assert!(assistant.completions("a.rhai", 19).unwrap().choices.iter().any(|(_, name)| name == "pressed"));
}
