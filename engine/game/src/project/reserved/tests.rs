//! Games that use the names of properties which these tests treat as added after they were written.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use hotfoot_assets::MemoryFiles;
use hotfoot_world::{NodeType, Value};

use super::{ADDED_LATER, names};
use crate::inspect::{Destination, MemberKind};
use crate::{Assistant, EntryKind, Game, Launch};

const SETTINGS: (&str, &str) = ("project.toml", "[game]\nmain_scene = \"main.toml\"");

fn project(files: &[(&str, &str)]) -> MemoryFiles {
    ADDED_LATER.set(&["rotation", "z", "tint"]);
    MemoryFiles::new([SETTINGS].iter().chain(files).copied())
}

struct Rig {
    game: Game,
    printed: Rc<RefCell<Vec<String>>>,
}

impl Rig {
    fn start(files: &MemoryFiles, interpret: bool) -> Self {
        let printed = Rc::new(RefCell::new(Vec::new()));
        let (lines, launch) = (printed.clone(), Launch { live: true, interpret, ..Launch::default() });
        let game =
            Game::new(Arc::new(files.clone()), launch, move |line| lines.borrow_mut().push(line.into()));
        Self { game, printed }
    }

    /// The last line that was printed.
    #[track_caller]
    fn play(&mut self, ticks: usize) -> String {
        (0..ticks).for_each(|_| self.game.tick());
        assert_eq!(self.game.problems(), []);
        self.printed.take().pop().unwrap()
    }
}

#[test]
fn every_reserved_name_is_a_property_and_an_error_to_hide() {
    for &node_type in NodeType::ALL {
        let script: String = names(node_type).map(|name| format!("let {name} = 0;\n")).collect();
        let scene = format!("type = \"{node_type}\"\nscript = \"main.rhai\"");
        let files = MemoryFiles::new([SETTINGS, ("main.toml", &scene), ("main.rhai", &script)]);
        let game = Rig::start(&files, false).game;
        let refusals = game.problems().iter().filter(|problem| problem.cause.contains("hides a property"));
        assert_eq!(refusals.count(), names(node_type).count(), "{node_type}");
    }
}

#[test]
fn a_scenes_key_follows_a_save_that_adds_or_removes_the_tunable() {
    let update =
        "fn update(dt) { for turn in 0..1 { print(`${this.rotation} ${this.rotation_degrees > 0}`); } }";
    let files = project(&[("main.toml", "script = \"main.rhai\"\nrotation = 2.0"), ("main.rhai", update)]);
    let mut rig = Rig::start(&files, false);
    assert_eq!(rig.play(1), "2.0 true");
    for (field, printed) in [("export let rotation = 1.0;", "2.0 false"), ("", "2.0 true")].repeat(2) {
        files.write("main.rhai", format!("{field} {update}").as_bytes());
        rig.game.reload(Some(["main.rhai".to_owned()].into()));
        assert_eq!(rig.play(1), printed);
    }
}

#[test]
fn the_inspector_and_the_language_server_see_the_tunable() {
    let script = "export let z = \"low\"; fn update(dt) { print(this.z); }";
    let scene = "[Own]\nscript = \"own.rhai\"\nz = \"top\"\n";
    let files = project(&[("main.toml", scene), ("own.rhai", script)]);
    let mut rig = Rig::start(&files, false);
    let node = rig.game.find_node("Main/Own").unwrap();
    let members = rig.game.inspect().members(node);
    let named = members.iter().filter(|member| &*member.name == "z");
    assert_eq!(named.map(|member| member.kind).collect::<Vec<_>>(), [MemberKind::Tunable]);
    rig.game.edit(node, "z", Value::from("edited")).unwrap();
    assert_eq!(rig.play(1), "edited");
    let rewrite = rig.game.inspect().write_back(node, "z", Destination::Scene).unwrap();
    assert_eq!(rewrite.apply(scene.as_bytes()).unwrap(), scene.replace("top", "edited").as_bytes());

    let mut assistant = Assistant::new(Arc::new(files));
    assert_eq!(assistant.problems(), []);
    for (path, offset) in [("own.rhai", script.rfind('z')), ("main.toml", scene.rfind('z'))] {
        assert_eq!(assistant.meaning(path, offset.unwrap()).unwrap().entries[0].kind, EntryKind::Field);
    }
}
