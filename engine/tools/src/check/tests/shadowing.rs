//! Games that use the names of properties which these tests treat as added after they were written.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use hotfoot_assets::MemoryFiles;
use hotfoot_game::Launch;
use hotfoot_game::project::reserved::{ADDED_LATER, names};
use hotfoot_world::{NodeType, Value};

use crate::inspect::{MemberKind, WriteDestination};
use crate::{AnalysisHost, LiveGame, SymbolKind, check_project};

const SETTINGS: (&str, &str) = ("project.toml", "[game]\nmain_scene = \"main.toml\"");

fn project(files: &[(&str, &str)]) -> MemoryFiles {
    ADDED_LATER.set(&["rotation", "z", "tint"]);
    MemoryFiles::new([SETTINGS].iter().chain(files).copied())
}

struct ReservedFixture {
    game: LiveGame,
    printed: Rc<RefCell<Vec<String>>>,
}

impl ReservedFixture {
    fn start(files: &MemoryFiles, interpret: bool) -> Self {
        let printed = Rc::new(RefCell::new(Vec::new()));
        let (lines, launch) = (printed.clone(), Launch { live: true, interpret, ..Launch::default() });
        let game =
            LiveGame::new(Arc::new(files.clone()), launch, move |line| lines.borrow_mut().push(line.into()));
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
        let game = ReservedFixture::start(&files, false).game;
        let refusals = game.problems().iter().filter(|problem| problem.cause.contains("hides a property"));
        assert_eq!(refusals.count(), names(node_type).count(), "{node_type}");
    }
}

#[test]
fn a_field_wins_on_its_node_and_other_nodes_keep_the_property() {
    let files = project(&[
        (
            "main.toml",
            "script = \"main.rhai\"\n[Plain]\nrotation = 1.0\nz = 2\n[Own]\nscene = \"own.toml\"\nrotation = 10.0",
        ),
        ("own.toml", "script = \"own.rhai\"\nz = \"top\""),
        (
            "own.rhai",
            r#"export let z = "low"; export let rotation = 0.0; let tint = [];
            fn grow() { for turn in 0..2 { this.rotation += 1; this.z += "!"; this.tint.push(turn); } }"#,
        ),
        (
            "main.rhai",
            r#"fn ready() {
                this.add("Node", #{ name: "Added", script: "own.rhai", z: "given", tint: [7] });
                this.add("Node", #{ name: "Bare", z: 5 });
                this.instantiate("own.toml", #{ name: "Made", z: "made" }).tween("rotation", 20, 0.01);
                this.Own.grow();
                this.Own.set("z", this.Own.get("z") + "?");
                for node in this.children { node.rotation += 0.5; }
            }
            fn update(dt) {
                let all = [];
                for node in this.children { all.push(`${node.z} ${node.rotation} ${node.rotation_degrees > 0}`); }
                print(`${all} ${this.Own.tint} ${this.Added.tint} ${this.Own.z.len()} ${this.Own.has("z")}`);
            }"#,
        ),
    ]);
    assert_eq!(check_project(Arc::new(files.clone())), []);
    for interpret in [false, true] {
        let all =
            r#"["2 1.5 true", "top!!? 12.5 false", "given 0.5 false", "5 0.5 true", "made 20.0 false"]"#;
        assert_eq!(ReservedFixture::start(&files, interpret).play(5), format!("{all} [0, 1] [7] 6 true"));
    }
}

#[test]
fn a_child_an_autoload_and_a_function_keep_their_names() {
    let files = project(&[
        ("project.toml", "[game]\nmain_scene = \"main.toml\"\n[autoload]\ntint = \"tint.rhai\""),
        ("tint.rhai", "let level = 4;"),
        ("main.toml", "script = \"main.rhai\"\n[z]\nposition = [1, 2]"),
        (
            "main.rhai",
            r#"fn ready() { this.add("Node", #{ name: "rotation" }); this.tween("z.position.y", 9, 0.01); }
            fn z() { 3 }
            fn update(dt) {
                for turn in 0..1 { this.z.position.x += 1; }
                print(`${this.z.position} ${this.rotation.name} ${this.z()} ${tint.level} ${this.tint.a}`);
            }"#,
        ),
    ]);
    for interpret in [false, true] {
        assert_eq!(ReservedFixture::start(&files, interpret).play(3), "(4.0, 9.0) rotation 3 4 1.0");
    }
}

#[test]
fn a_scenes_key_follows_a_save_that_adds_or_removes_the_tunable() {
    let update =
        "fn update(dt) { for turn in 0..1 { print(`${this.rotation} ${this.rotation_degrees > 0}`); } }";
    let files = project(&[("main.toml", "script = \"main.rhai\"\nrotation = 2.0"), ("main.rhai", update)]);
    let mut rig = ReservedFixture::start(&files, false);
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
    let mut rig = ReservedFixture::start(&files, false);
    let node = rig.game.find_node("Main/Own").unwrap();
    let members = rig.game.inspect().members(node);
    let named = members.iter().filter(|member| &*member.name == "z");
    assert_eq!(named.map(|member| member.kind).collect::<Vec<_>>(), [MemberKind::Tunable]);
    rig.game.edit(node, "z", Value::from("edited")).unwrap();
    assert_eq!(rig.play(1), "edited");
    let rewrite = rig.game.inspect().write_back(node, "z", WriteDestination::Scene).unwrap();
    assert_eq!(rewrite.apply(scene.as_bytes()).unwrap(), scene.replace("top", "edited").as_bytes());

    let mut assistant = AnalysisHost::new(Arc::new(files));
    assert_eq!(assistant.problems(), []);
    for (path, offset) in [("own.rhai", script.rfind('z')), ("main.toml", scene.rfind('z'))] {
        assert_eq!(assistant.hover(path, offset.unwrap()).unwrap().entries[0].kind, SymbolKind::Field);
    }
}

#[test]
fn inference_gives_a_field_its_own_type_and_not_the_propertys() {
    let script = "let tint = vec2(0, 0); fn f() { this.tint.x + this.tint.r }";
    let files = project(&[("main.toml", "script = \"main.rhai\""), ("main.rhai", script)]);
    let causes: Vec<_> = check_project(Arc::new(files.clone())).into_iter().map(|it| it.cause).collect();
    assert_eq!(causes, ["vec2 has no property `r`"]);

    let completions = AnalysisHost::new(Arc::new(files)).completions("main.rhai", script.rfind('r').unwrap());
    let offered: Vec<_> = completions.unwrap().choices.into_iter().map(|(_, text)| text).collect();
    assert!(offered.contains(&"x".into()) && !offered.contains(&"r".into()), "{offered:?}");
}
