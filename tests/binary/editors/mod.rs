//! `hotfoot lsp`, over its standard input and output.

mod client;
#[cfg(target_os = "linux")]
mod neovim;

use client::{Editor, uri};
use lsp_server::ErrorCode;
use serde_json::{Value, json};

use crate::support::{Project, Save};

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

#[track_caller]
fn item(completions: &Value, label: &str) -> Value {
    let found = completions.as_array().unwrap().iter().find(|item| item["label"] == label);
    found.unwrap_or_else(|| panic!("no `{label}` in {completions}")).clone()
}

#[test]
fn columns_are_in_the_agreed_unit_after_a_mark_accents_and_emoji() {
    let project = Project::with_script("");
    let script = uri(&project.path("scripts/main.rhai"));
    let text =
        "\u{feff}/* é🎮 */ let speed = 1;\r\nfn ready() {\r\n/* é🎮 */ this.sped; this.speed;\r\n}\r\n";
    for (offered, agreed, mark, comment) in [
        (json!(null), "utf-16", 1, 10),
        (json!(["utf-7", "utf-8", "utf-16"]), "utf-8", 3, 13),
        (json!(["utf-32"]), "utf-32", 1, 9),
    ] {
        let mut editor = Editor::launch();
        let greeting = editor
            .ask("initialize", json!({ "capabilities": { "general": { "positionEncodings": offered } } }));
        assert_eq!(greeting.unwrap()["capabilities"]["positionEncoding"], agreed);
        editor.open(&script, text);

        let problem = &editor.problems(&script, 1)[0];
        assert_eq!(
            (&problem["range"], &problem["severity"]),
            (&range(2, comment + 5, comment + 9), &json!(1))
        );
        assert!(problem["message"].as_str().unwrap().ends_with("did you mean `speed`?"), "{problem}");
        let edit = &item(&editor.ask_at("completion", &script, 2, comment + 7), "speed")["textEdit"];
        assert_eq!(*edit, json!({ "range": range(2, comment + 5, comment + 7), "newText": "speed" }));
        let hover = editor.ask_at("hover", &script, 2, comment + 16);
        assert_eq!(hover["range"], range(2, comment + 16, comment + 21));
        assert_eq!(hover["contents"], json!({ "kind": "plaintext", "value": "let speed = 1" }));
        let declared = range(0, mark + comment + 4, mark + comment + 9);
        assert_eq!(
            editor.ask_at("definition", &script, 2, comment + 16),
            json!([{ "uri": script, "range": declared }])
        );
    }
}

#[test]
fn problems_in_other_files_follow_unsaved_texts_and_the_disk() {
    let project = Project::new(&[
        ("assets/main.toml", "script = \"scripts/mon héros.rhai\"\n[Door]\n"),
        ("scripts/mon héros.rhai", "fn ready() { print(this.Door); }"),
    ]);
    let (scene, script) =
        (uri(&project.path("assets/main.toml")), uri(&project.path("scripts/mon héros.rhai")));
    let mut editor = Editor::start();
    editor.open(&scene, &project.read("assets/main.toml"));
    editor.problems(&scene, 0);
    assert_eq!(editor.ask_at("definition", &scene, 0, 12)[0]["uri"], script);

    editor.change(&scene, &project.read("assets/main.toml").replace("Door", "Gate"));
    editor.problems(&script, 1);
    editor.close(&scene);
    editor.problems(&script, 0);

    for way in Save::ALL {
        project.edit(way, "assets/main.toml", "Door", "Gate");
        editor.problems(&script, 1);
        project.edit(way, "assets/main.toml", "Gate", "Door");
        editor.problems(&script, 0);
    }
    std::fs::remove_dir_all(project.path("scripts")).unwrap();
    editor.problems(&scene, 1);
}

#[test]
fn a_burst_of_changes_is_not_checked_one_by_one() {
    const CHANGES: usize = 200;
    let project = Project::with_script("");
    let (script, mut editor) = (uri(&project.path("scripts/main.rhai")), Editor::start());
    editor.open(&script, "");
    editor.problems(&script, 0);
    (0..CHANGES).for_each(|number| editor.change(&script, &format!("fn ready() {{ a{number} }}")));
    editor.change(&script, "fn ready() { a; b; }");
    editor.problems(&script, 2);
    assert!(editor.publications < CHANGES / 2, "{}", editor.publications);
}

#[test]
fn each_file_goes_by_the_project_above_it_whatever_the_workspace() {
    let settings = |action| format!("[game]\nmain_scene = \"assets/main.toml\"\n[input]\n{action} = []\n");
    let project = Project::new(&[
        ("project.toml", &settings("outer")),
        ("assets/main.toml", ""),
        ("games/jeu n°1/project.toml", &settings("inner")),
        ("games/jeu n°1/assets/main.toml", ""),
    ]);
    for root in [project.root().parent().unwrap().to_owned(), project.path("assets")] {
        let mut editor = Editor::launch();
        editor.ask("initialize", json!({ "rootUri": uri(&root), "capabilities": {} })).unwrap();
        for (path, unknown) in
            [("scripts/new.rhai", "ACTION_INNER"), ("games/jeu n°1/scripts/new.rhai", "ACTION_OUTER")]
        {
            let script = uri(&project.path(path));
            editor.open(&script, "fn ready() { print(ACTION_OUTER + ACTION_INNER); }");
            let message = editor.problems(&script, 1)[0]["message"].to_string();
            assert!(message.split(';').next().unwrap().contains(unknown), "{message}");
        }
    }
}

#[test]
fn a_script_in_no_project_has_the_api_and_its_syntax_checked_until_it_is_in_one() {
    let project = Project::new(&[("assets/main.toml", "")]);
    let settings = project.read("project.toml");
    project.remove("project.toml");
    let (lone, mut editor) = (uri(&project.path("scripts/lone.rhai")), Editor::start());
    for script in [&lone, "untitled:Untitled-1"] {
        editor.open(script, "fn ready() { input. }");
        editor.problems(script, 1);
        item(&editor.ask_at("completion", script, 0, 19), "pressed");
        editor.change(script, "fn ready() { input.pressed(ACTION_DASH); ready(); }");
        editor.problems(script, 0);
        assert_eq!(editor.ask_at("definition", script, 0, 43)[0]["uri"], script);
    }
    let other = uri(&project.path("Cargo.toml"));
    editor.open(&other, "[package\n");
    editor.problems(&other, 0);
    assert_eq!(editor.ask_at("completion", &other, 1, 0), Value::Null);

    project.write("project.toml", settings);
    editor.tell(
        "textDocument/didSave",
        json!({ "textDocument": { "uri": uri(&project.path("project.toml")) } }),
    );
    editor.problems(&lone, 1);
}

#[test]
fn wrong_messages_get_errors_and_the_server_goes_on() {
    let code = |answer: Result<Value, lsp_server::ResponseError>| answer.unwrap_err().code;
    let mut editor = Editor::launch();
    assert_eq!(code(editor.ask("textDocument/hover", json!({}))), ErrorCode::ServerNotInitialized as i32);
    editor.ask("initialize", json!(null)).unwrap();
    assert_eq!(code(editor.ask("initialize", json!({}))), ErrorCode::InvalidRequest as i32);
    assert_eq!(code(editor.ask("textDocument/rename", json!({}))), ErrorCode::MethodNotFound as i32);
    for params in
        [json!(null), json!([1]), json!({ "textDocument": { "uri": 1 }, "position": { "line": -1 } })]
    {
        assert_eq!(
            code(editor.ask("textDocument/completion", params.clone())),
            ErrorCode::InvalidParams as i32
        );
        for method in
            ["textDocument/didOpen", "textDocument/didChange", "textDocument/didClose", "$/cancelRequest"]
        {
            editor.tell(method, params.clone());
        }
    }
    editor.write(b"Content-Length: 5\r\n\r\n{oops");
    assert!(editor.receive().unwrap_err().contains("-32700"));
    assert_eq!(editor.ask_at("hover", "file:///never/opened.rhai", 0, 0), Value::Null);
    editor.open("untitled:a", "fn a() { time }");
    assert!(editor.ask_at("completion", "untitled:a", 99, 99).is_array());

    assert_eq!(editor.ask("shutdown", json!(null)).unwrap(), Value::Null);
    assert_eq!(code(editor.ask("textDocument/hover", json!({}))), ErrorCode::InvalidRequest as i32);
    editor.tell("exit", json!(null));
    assert_eq!(editor.exit_code(), Some(0));
}

#[test]
fn it_ends_with_its_editor() {
    let mut editor = Editor::start();
    editor.tell("exit", json!(null));
    assert_eq!(editor.exit_code(), Some(1));
    let mut editor = Editor::start();
    editor.hang_up();
    assert_eq!(editor.exit_code(), Some(1));
}

/// The editor takes any output that is no message for a failure.
#[test]
fn nothing_that_a_script_prints_reaches_the_output() {
    let text = "const A = print(\"a\");\nlet b = print(\"b\");\nfn ready() { print(\"c\"); loop {} }";
    let project = Project::with_script(text);
    let (script, mut editor) = (uri(&project.path("scripts/main.rhai")), Editor::start());
    editor.open(&script, text);
    editor.problems(&script, 1);
    editor.ask("shutdown", json!(null)).unwrap();
}
