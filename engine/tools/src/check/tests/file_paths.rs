//! Strings that look like paths, but name no file.

use std::sync::Arc;

use super::{HERO, MAIN, assert_clean, assert_warning, check, hero, project, shown};
use crate::export::plan_export;
use crate::ide::AnalysisHost;

const WRONG: &str = "assets/slim.toml";
const HELP: &str = "did you mean `assets/slime.toml`?";

#[test]
fn a_missing_file_gets_a_warning_wherever_its_path_is_written() {
    let reader = |path: &str| hero(&format!("data(\"{path}\");"));
    for texts in [
        &[(HERO, &*hero(r#"leap("assets/slim.toml");"#))][..],
        &[(HERO, r#"const ROOMS = #{ boss: ["assets/slim.toml"] };"#)],
        &[
            (HERO, "export let next = \"\";"),
            (MAIN, "script = 'scripts/hero.rhai'\nnext = 'assets/slim.toml'"),
        ],
        &[(HERO, &reader("assets/a.toml")), ("assets/a.toml", "[oil]\nart = [\"#1\", \"assets/slim.toml\"]")],
        &[(HERO, &reader("assets/a.json")), ("assets/a.json", r#"{"art": "assets/slim.toml"}"#)],
        &[(HERO, &reader("assets/a.csv")), ("assets/a.csv", "id,art\n1,assets/slim.toml\n")],
        &[(HERO, "fn read(path) { data(path) }"), ("assets/a.json", r#"["assets/slim.toml"]"#)],
    ] {
        assert_warning(texts, WRONG, HELP);
    }
    let in_wrong_folder = [(HERO, r#"const A = "assets/rom/a.toml";"#), ("assets/room/a.toml", "")];
    assert_warning(&in_wrong_folder, "assets/rom/a.toml", "`assets/room/a.toml`?");
}

#[test]
fn a_string_that_need_not_name_a_file_gets_no_warning() {
    for body in [
        r#"leap("assets/slime.toml"); leap("./assets/slime.toml"); leap("slim.toml"); leap("other/slim.toml");"#,
        r#"leap("assets/notes.md"); leap("assets/*.toml"); leap("assets/{name}.toml"); // "assets/slim.toml""#,
        r#"leap(this.name + "assets/slim.toml"); leap("assets/slim.toml" + this.name); leap(`assets/${1}a.toml`);"#,
        r#"leap("assets/slime.toml assets/hero.toml"); leap("assets/slime.toml,assets/hero.toml");"#,
        r#"try { if true { leap(1); } leap("assets/slim.toml"); } catch {}"#,
        r#"let path = "assets/level_N.toml"; path.replace("N", "1");"#,
        r#"leap("scripts/cave.toml");"#,
    ] {
        assert_clean(&[(HERO, &hero(body)), ("assets/scripts/cave.toml", "")]);
    }
    assert_clean(&[("assets/a.toml", "z = 1 # It was \"assets/slim.toml\".")]);
    assert_clean(&[("assets/unread.json", r#"["assets/slim.toml"]"#)]);
    assert_clean(&[("tests/a.rhai", r#"const MISSING = "assets/slim.toml";"#)]);
}

#[test]
fn a_path_that_is_an_error_gets_no_warning_too() {
    let problems =
        check(&project(&[(HERO, &hero(r#"const NEXT = "assets/slim.toml"; change_scene(NEXT);"#))]));
    assert!(matches!(&problems[..], [only] if only.is_error()), "{}", shown(&problems));
}

#[test]
fn an_export_warns_and_goes_ahead() {
    let plan = plan_export(Arc::new(project(&[(HERO, &hero(r#"leap("assets/slim.toml");"#))])), None);
    assert!(matches!(&plan.problems[..], [only] if !only.is_error() && only.cause.contains(HELP)));
    assert!(plan.paths.iter().any(|path| path == HERO));
}

#[test]
fn an_editor_follows_edits_of_the_data_and_new_files() {
    let files = project(&[(HERO, &hero(r#"data("assets/a.json");"#)), ("assets/a.json", "[]")]);
    let mut editor = AnalysisHost::new(Arc::new(files.clone()));
    assert_eq!(editor.problems(), []);
    editor.edit("assets/a.json", r#"["assets/slim.toml"]"#);
    assert!(shown(&editor.problems()).contains(HELP));
    files.write(WRONG, "");
    editor.files_changed([WRONG.to_owned()]);
    assert_eq!(editor.problems(), []);
}
