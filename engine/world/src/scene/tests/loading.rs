//! Tests of loading and instantiating scenes, and of their errors.

use super::*;

/// Each problem as one line: place, cause and help.
fn problems(project: &mut SceneFixture, path: &str) -> Vec<String> {
    let line = |p: Problem| format!("{} {} {}", p.place, p.cause, p.help.unwrap_or_default());
    project.load(path).unwrap_err().into_iter().map(line).collect()
}

#[track_caller]
fn assert_problems(text: &str, expected: &[(&str, &str)]) {
    let found = problems(&mut SceneFixture::new(&[("a.toml", text), ("slime.toml", SLIME)]), "a.toml");
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (problem, (place, part)) in found.iter().zip(expected) {
        assert!(problem.starts_with(&format!("a.toml:{place}")) && problem.contains(part), "{problem}");
    }
}

#[test]
fn a_scene_spawns_with_its_instances_and_overrides() {
    let mut project = SceneFixture::playing_room();
    assert_eq!(project.children("Room"), ["Player", "Slime", "Coin"]);
    assert_eq!(project.get("Room/Player/Feet", "radius"), "10.0");
    assert_eq!(project.get("Room/Slime/Body/Eye", "global_position"), "[100, 80]");
    assert_eq!(project.get("Room/Slime/Body/Eye", "z"), "3");
    assert_eq!(project.get("Room/Slime/Body/Eye", "scale"), "[2, 2]");
    assert!(project.tree.group("heroes").eq([project.node("Room/Player")]));

    let room = project.load("./room.toml").unwrap();
    let slime = room.child("Slime").unwrap();
    let (script, place) = slime.script().unwrap();
    assert_eq!(format!("{script} {place}"), "slime.rhai slime.toml:3:10");
    assert!(
        slime.tunables().map(|t| format!("{} {} {}", t.name, t.value, t.place)).eq(["hp 3 slime.toml:5:1"])
    );
    assert!(room.scene_files().unwrap().iter().map(|path| &**path).eq(["room.toml", "slime.toml"]));
    assert!(room.referenced_files().map(|file| &*file.path).eq([
        "hero.png",
        "player.rhai",
        "slime.png",
        "slime.rhai"
    ]));
    assert_eq!(project.reads, 2);
}

#[test]
fn instances_share_what_they_do_not_override() {
    let text = "[A]\nscene = 'slime.toml'\n[B]\nscene = 'slime.toml'\nscript = 'other.rhai'\n[B.Hat]";
    let mut project = SceneFixture::new(&[("a.toml", text), ("slime.toml", SLIME)]);
    let scene = project.load("a.toml").unwrap();
    assert!(Rc::ptr_eq(&scene.children[0].children[0], &scene.children[1].children[0]));
    assert_eq!((scene.node_count(), scene.nodes().count(), project.reads), (8, 6, 2));
    assert_eq!(scene.children[1].tunables().count(), 0);
}

#[test]
fn a_root_may_extend_a_scene_and_is_named_after_its_file() {
    let text = "\u{feff}scene = 'slime.toml'\r\nglobal_position = [5, 5]\r\nBody.flip_x = true\r\n";
    let mut project =
        SceneFixture::new(&[("my scenes/élite_slime.toml", text), ("slime.toml", SLIME), ("e.toml", "")]);
    let parent = project.spawn("e.toml", project.tree.top());
    project.set("E", "position", Value::list([2, 2]));
    project.spawn("my scenes/élite_slime.toml", parent);
    assert_eq!(project.get("E/ÉliteSlime", "position"), "[3, 3]");
    assert_eq!(project.get("E/ÉliteSlime/Body", "flip_x"), "true");
}

#[test]
fn children_keep_the_order_of_their_first_mention() {
    let mut project = SceneFixture::new(&[("a.toml", "[Z.Deep]\n[B]\n[A]\n[Z]\nz = 1")]);
    project.spawn("a.toml", project.tree.top());
    assert_eq!(project.children("A"), ["Z", "B", "A"]);
}

#[test]
fn every_problem_is_reported_once_with_its_fix() {
    let text = r#"postion = [1, 2]
[A]
type = "Sprit"
texture = "fine.png"
z = 1.5
[B]
texture = "b.png"
position.x = 3
[C]
type = "StaticBody"
layers = ["defalt"]
script = "../outside.rhai"
big = 99999999999999999999
[D]
scene = "missing.toml"
hp = 1
[D.Child]
texture = "unknowable.png"
[E]
scene = "slime.toml"
type = "Sprite"
rotation = nan
[E.Bdoy]
flip_x = true
[E.Body]
size = [1, 1]
rotation = 1
rotation_degrees = 2
[[F]]
["a/b"]
"#;
    let expected = [
        ("1:1", "did you mean `position`?"),
        ("3:8", "did you mean `Sprite`?"),
        ("5:5", "expected an integer"),
        ("7:1", "type = \"Sprite\""),
        ("8:1", "hidden"),
        ("11:10", "did you mean `default`?"),
        ("12:10", "leaves the project"),
        ("13:7", "too large"),
        ("15:9", "no file `missing.toml`"),
        ("21:8", "cannot change the type"),
        ("22:12", "not finite"),
        ("24:1", "override `Body`?"),
        ("26:1", "read-only"),
        ("28:1", "set the same thing"),
        ("29:3", "`[F1]`"),
        ("30:2", "cannot be empty"),
    ];
    assert_problems(text, &expected);
    assert_problems("a = = 1\n[B]\n[B]\n", &[("1:", ""), ("3:2", "duplicate key")]);
    assert_problems("[A]\nscene = 'slime.toml'\nBody.scene = 'slime.toml'", &[("3:6", "cannot be another")]);
    assert_problems("[A]\nscene = './a.toml'", &[("2:9", "a.toml -> a.toml")]);
}

/// Files `0.toml` and up, each with `width` instances of the next.
fn chain(files: usize, width: usize) -> SceneFixture {
    let mut project = SceneFixture::default();
    for number in 0..files {
        let width = if number + 1 == files { 0 } else { width };
        let text = (0..width).map(|child| format!("[N{child}]\nscene = '{}.toml'\n", number + 1)).collect();
        project.files.insert(format!("{number}.toml"), text);
    }
    project
}

#[test]
fn runaway_scenes_are_refused_with_one_problem() {
    let mut project = chain(MAX_SCENE_NESTING + 1, 1);
    assert!(matches!(&problems(&mut project, "0.toml")[..], [one] if one.contains("limit is 32")));
    assert_eq!(project.load("1.toml").unwrap().node_count(), MAX_SCENE_NESTING);
    assert!(matches!(&problems(&mut project, "0.toml")[..], [one] if one.contains("limit is 32")));

    let mut project = chain(30, 10);
    assert!(matches!(&problems(&mut project, "0.toml")[..], [one] if one.contains("too many nodes")));
    assert_eq!(project.reads, 30);

    let mut project = chain(3, 4000);
    project.files.insert("2.toml".into(), "[A]".into());
    assert!(matches!(&problems(&mut project, "0.toml")[..], [one] if one.contains("too many nodes")));

    let mut project = chain(30, 1);
    let deep = format!("[{}N0]", "A.".repeat(70));
    project.files.values_mut().for_each(|text| *text = text.replace("[N0]", &deep));
    assert!(matches!(&problems(&mut project, "0.toml")[..], [one] if one.contains("256 levels")));
}

#[test]
fn a_spawn_that_fails_leaves_nothing() {
    let text = "type = 'StaticBody'\ngroups = ['g']\nscale = [0, 0]\n[A]\nglobal_position = [1, 1]";
    let mut project = SceneFixture::new(&[("a.toml", text)]);
    let (blueprint, top) = (project.load("a.toml").unwrap(), project.tree.top());
    assert!(spawn(&mut project.tree, top, &blueprint).unwrap_err().contains("a.toml:5:19"));
    let mut changes = Vec::new();
    project.tree.drain_physics_changes(&mut changes);
    assert_eq!((project.tree.node_count(), project.tree.group("g").count(), changes.len()), (0, 0, 0));
}

#[test]
fn scenes_are_checked_again_when_the_layers_change() {
    let mut project = SceneFixture::new(&[("a.toml", "type = 'StaticBody'\nlayers = ['walls']")]);
    assert!(project.load("a.toml").is_err());
    project.tree.set_layer_names(&["walls"]).unwrap();
    project.spawn("a.toml", project.tree.top());
    assert_eq!(project.get("A", "layers"), "[\"walls\"]");
    project.tree.set_layer_names(&["floors"]).unwrap();
    assert!(project.load("a.toml").is_err());
}
