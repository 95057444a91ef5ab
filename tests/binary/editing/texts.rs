//! What each kind of edit does to a file's text.

use glam::{DVec2, dvec2};
use hotfoot_assets::{Files, MemoryFiles};
use hotfoot_tools::LiveGame;
use hotfoot_tools::editor::{Change, FileEdit, NewNode, ValueKey};
use hotfoot_tools::inspect::Inspection;
use hotfoot_world::{NodeId, NodeType, Value};

const SCENE: &str = "assets/main.toml";

struct Editing {
    files: MemoryFiles,
    game: LiveGame,
}

type Find<'a> = &'a dyn Fn(&str) -> NodeId;

impl Editing {
    fn new(scene: &str) -> Self {
        let files = MemoryFiles::new([
            ("project.toml", "[game]\nmain_scene = \"assets/main.toml\""),
            ("assets/big_slime.toml", "[Eye]\n"),
            (SCENE, scene),
        ]);
        Self { game: super::start(&files, SCENE), files }
    }

    fn node(&self, path: &str) -> NodeId {
        let (root, tree) = (self.game.inspect().scene_root().unwrap(), self.game.inspect().tree());
        path.split_terminator('/').fold(root, |id, name| tree.child(id, name).expect(name))
    }

    fn edit(&mut self, make: impl FnOnce(Inspection, Find) -> Result<Change, String>) -> Result<(), String> {
        let change = make(self.game.inspect(), &|path| self.node(path))?;
        self.game.apply_change(change).map(drop)
    }

    fn place(&mut self, path: &str, at: DVec2) -> Result<(), String> {
        self.game.edit(self.node(path), "position", at.into())?;
        self.edit(|game, node| game.store(&[(node(path), "position".into())]))
    }

    fn saved(&mut self, path: &str) -> String {
        super::save(&mut self.game, &self.files).unwrap();
        String::from_utf8(self.files.read(path).unwrap()).unwrap()
    }

    fn change_on_disk(&mut self, text: &str) {
        self.files.write(SCENE, text);
        self.game.reload(None);
    }
}

/// Also as Windows would save it, and undone.
#[track_caller]
fn check(old: &str, make: impl Fn(Inspection, Find) -> Result<Change, String>, new: &str) {
    let forms: [fn(&str) -> String; 2] =
        [str::to_owned, |text| format!("\u{feff}{}", text.replace('\n', "\r\n"))];
    for form in forms {
        let mut editing = Editing::new(&form(old));
        editing.edit(&make).unwrap();
        assert_eq!(editing.files.read(SCENE).unwrap(), form(old).as_bytes());
        assert_eq!(editing.saved(SCENE), form(new));
        editing.game.step_changes(true).unwrap();
        assert_eq!(editing.saved(SCENE), form(old));
    }
}

#[test]
fn comments_go_with_their_tables_and_those_between_tables_stay() {
    let (a, b, title) = ("# About A\n[A] # a\nz  = 1\n# z = 2\n\n\n[A.Part]\n", "[B]\n", "# --- Rest ---\n");
    let old = format!("z = 5\n\n{a}\n{title}\n{b}");
    check(&old, |game, node| game.delete(&[node("A"), node("A/Part")]), &format!("z = 5\n\n{title}\n{b}"));
    check(
        &old,
        |game, node| game.move_nodes(&[node("A")], node(""), None),
        &format!("z = 5\n\n{title}\n{b}\n{a}"),
    );
    check(
        &old,
        |game, node| game.move_nodes(&[node("B")], node(""), Some(node("A"))),
        &format!("z = 5\n\n{b}\n{a}\n{title}"),
    );
    check(&old, |game, node| game.rename(node("A"), "Tür 1"), &old.replace("[A", "[\"Tür 1\""));
    check(
        &old,
        |game, node| game.duplicate(&[node("A/Part")]),
        &old.replace("Part]\n", "Part]\n\n[A.Part2]\n"),
    );
    check(
        &old,
        |game, node| game.paste(node("B"), &game.copy(&[node("A")])?),
        &format!("{old}\n{}", a.replace("[A", "[B.A")),
    );
}

#[test]
fn unusual_layouts_are_edited_whole() {
    let label = "[A]\ntype = \"Label\"\ntext = \"\"\"\n[B]\n# no comment\"\"\"\n";
    check(&format!("{label}[B]\n"), |game, node| game.delete(&[node("B")]), label);
    check("[A]\n[B]\n[A.Late]\n", |game, node| game.delete(&[node("A")]), "[B]\n");
    check("[A.Only]\nz = 1\n", |game, node| game.delete(&[node("A/Only")]), "[A]\n");
    let slime = NewNode::Scene("assets/big_slime.toml".into());
    let added = "z = 1\n# End\n\n[BigSlime]\nscene = \"assets/big_slime.toml\"\nposition = [1, 2.5]";
    check("z = 1\n# End", |game, node| game.add(node(""), &slime, dvec2(1.0, 2.5)), added);
}

#[test]
fn a_reparented_node_stays_where_it_is_in_the_world() {
    let parent = "[A]\nposition = [10, 0]\nrotation_degrees = 90\nscale = [2, 2]\n";
    check(
        &format!("{parent}\n[B]\nposition = [10, 8] # here\n"),
        |game, node| game.move_nodes(&[node("B")], node("A"), None),
        &format!("{parent}\n[A.B]\nposition = [4, 0] # here\nrotation_degrees = -90\nscale = [0.5, 0.5]\n"),
    );
}

#[test]
fn a_node_of_an_instance_gets_overrides_and_children_but_is_not_restructured() {
    let old = "[Boss]\nscene = \"assets/big_slime.toml\"\n";
    let mut editing = Editing::new(old);
    assert!(
        editing.edit(|game, node| game.delete(&[node("Boss/Eye")])).unwrap_err().contains("big_slime.toml")
    );
    editing.place("Boss/Eye", dvec2(1.0, 2.0)).unwrap();
    editing
        .edit(|game, node| game.add(node("Boss/Eye"), &NewNode::Type(NodeType::Light), DVec2::ZERO))
        .unwrap();
    assert_eq!(
        editing.saved(SCENE),
        format!("{old}\n[Boss.Eye]\nposition = [1, 2]\n\n[Boss.Eye.Light]\ntype = \"Light\"\n")
    );
}

#[test]
fn an_edit_that_would_not_load_is_refused_and_changes_nothing() {
    let mut editing = Editing::new("C.z = 1\n[A]\n[B]\n");
    let refusals = [
        (editing.edit(|game, node| game.add(node(""), &NewNode::Scene(SCENE.into()), DVec2::ZERO)), "itself"),
        (editing.edit(|game, node| game.rename(node("A"), "B")), "sibling"),
        (editing.edit(|game, node| game.rename(node("A"), "a/b")), "name"),
        (editing.edit(|game, node| game.delete(&[node("C")])), "dotted"),
        (editing.edit(|game, node| game.delete(&[node("")])), "root"),
        (editing.edit(|game, node| game.paste(node(""), "Dear Ann,")), "clipboard"),
    ];
    for (outcome, cause) in refusals {
        assert!(outcome.as_ref().is_err_and(|why| why.contains(cause)), "{outcome:?}");
    }
    let documents = editing.game.documents();
    assert_eq!((documents.unsaved().count(), documents.next_to_change(true)), (0, None));
    assert!(!editing.game.has_errors());
}

#[test]
fn a_change_on_disk_arrives_and_unsaved_edits_are_rebased_on_it() {
    let mut editing = Editing::new("[A]\nposition = [0, 0]\nz = 1\n\n[B]\n");
    editing.place("A", dvec2(5.0, 0.0)).unwrap();
    editing.place("B", dvec2(7.0, 0.0)).unwrap();
    editing.change_on_disk("[A]\nposition = [0, 0]\nz = \n");
    assert!(editing.game.has_errors());
    assert!(super::save(&mut editing.game, &editing.files).unwrap_err().contains("newer edit"));

    editing.change_on_disk("[A]\nposition = [0, 0]\nz = 2\n");
    assert!(editing.game.take_conflict().unwrap().contains("[B]"));
    assert_eq!(editing.game.inspect().tree().z(editing.node("A")), 2);
    assert_eq!(editing.saved(SCENE), "[A]\nposition = [5, 0]\nz = 2\n");
    (0..3).for_each(|_| editing.game.step_changes(true).unwrap());
    assert_eq!(editing.saved(SCENE), "[A]\nposition = [0, 0]\nz = 2\n");
}

#[test]
fn a_data_file_changes_in_one_value_and_scripts_get_it() {
    let name = |name: &str| ValueKey::Name(name.into());
    let (in_list, in_row) =
        (vec![name("foes"), ValueKey::Index(1), name("hp")], vec![ValueKey::Index(1), name("hp")]);
    let cases: [(&str, &str, &[ValueKey], Value, &str); 6] = [
        ("a.toml", "[[foes]]\nhp = 1\n[[foes]]\nhp  = @ # few\n", &in_list, 9.into(), "9"),
        (
            "a.json",
            "\u{feff}{ \"hp\": \"],\", \"foes\" : [{},\r\n {\"hp\":@}] }",
            &in_list,
            "a\"é".into(),
            "\"a\\\"é\"",
        ),
        ("a.csv", "name,hp\r\n\"a,\n\"\"b\",1\r\n\r\n\"c,d\", @ \r\n", &in_row, 9.into(), "9"),
        ("a.csv", "name;hp\na;1,5\nb;@", &in_row, 2.5.into(), "2,5"),
        ("a.csv", "hp,name\nx,a\n@,b\n", &in_row, "y, z".into(), "\"y, z\""),
        ("a.tsv", "name\thp\na\t1\nb\t@\n", &in_row, 9.into(), "9"),
    ];
    for (file, text, at, value, written) in cases {
        let (mut editing, path) = (Editing::new(""), format!("assets/{file}"));
        let item = if at.len() == 3 { ".foes[1].hp" } else { "[1].hp" };
        editing.files.write(&path, text.replace('@', "2"));
        editing.files.write("main.rhai", format!("let hp = data(\"{path}\"){item};"));
        editing.change_on_disk("script = \"main.rhai\"");
        let edits = vec![FileEdit::SetItem { at: at.to_vec(), value: value.clone() }];
        editing.game.apply_change(Change { path: path.as_str().into(), edits }).unwrap();
        assert_eq!(editing.game.inspect().members(editing.node(""))[0].value, value, "{text}");
        assert_eq!(editing.saved(&path), text.replace('@', written));
    }
}
