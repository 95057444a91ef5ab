//! Misspelt signals, groups, buses and hooks.

use super::file_changes::save;
use super::{HERO, Texts, check, hero, launch, project, shown};

const SLIME: &str = "scripts/slime.rhai";
const PROVIDERS: Texts = &[
    (
        "assets/bat.toml",
        "groups = [ # \"Flying\" ones\n  \"enemies\",\n  'team1',\n]\n[Wing]\n\"groups\"=[\"wing tips\"]",
    ),
    (
        SLIME,
        r#"fn die() { this.emit("defeated", 1); this.add_to_group("corpses"); this.emit("door_a"); }
        fn split() { this.add("Node", #{ groups: ["puddles"] }); this.groups = ["blobs"]; }
        fn options() { #{ bus: "Voices" } }"#,
    ),
];

fn report(script: &str, more: Texts) -> String {
    let problems = check(&project(&[PROVIDERS, &[(HERO, script)], more].concat()));
    assert!(!problems.iter().any(|problem| problem.is_error()), "{}", shown(&problems));
    assert!(problems.len() <= 1, "{}", shown(&problems));
    shown(&problems)
}

#[test]
fn a_name_near_a_provided_one_gets_a_warning() {
    for (body, right) in [
        (r#"this.add("Area").on("enterd", || 1);"#, "entered"),
        (r#"this.add("Area").on("body_entered", || 1);"#, "entered"),
        (r#"this.items[0].on("defeatd", || 1);"#, "defeated"),
        (r#"this.after(1, || 1).on("finish", || 1);"#, "finished"),
        (r#"group("enemys");"#, "enemies"),
        (r#"const FOES = "Enemies"; group(FOES);"#, "enemies"),
        (r#"this.in_group("corpse");"#, "corpses"),
        (r#"this.remove_from_group("pudles");"#, "puddles"),
        (r#"group("blob");"#, "blobs"),
        (r#"group("wing_tips");"#, "wing tips"),
        (r#"audio.set_volume("musci", 0.5);"#, "music"),
        (r#"audio.volume("Voice");"#, "voices"),
    ] {
        let report = report(&hero(body), &[]);
        assert!(report.contains(&format!("did you mean `{right}`?")), "{body}\n{report}");
        assert!(report.contains("scripts/hero.rhai:2:"), "{report}");
    }
}

#[test]
fn a_name_that_is_provided_or_near_none_gets_no_warning() {
    for body in [
        r#"this.on("crushed", || 1); this.on("defeated", || 1);"#,
        r#"group("enemies"); group("wing tips"); group("puddles"); group("team2"); group("trees");"#,
        r#"audio.set_volume("Music", 1); audio.volume("VOICES"); audio.volume("ambience");"#,
        r#"this.emit("enterd"); this.on("enterd", || 1); this.add_to_group("enemy"); group("enemy");"#,
        r#"const IN = "enterd"; this.emit(IN); this.on(IN, || 1); this.on("enterd", || 1);"#,
        r#"for end in ["b"] { this.emit(`door_${end}`); } this.on("door_b", || 1);"#,
        r#"for name in #{ defeatd: 1 }.keys() { this.emit(name); } this.on("defeatd", || 1);"#,
        r#"this.add_to_group(this.name.to_lower()); group("corpse"); group("enemy");"#,
        r#"let all = this.groups; all.push("enemeis"); this.set("groups", all); group("enemeis");"#,
        r#"let options = #{}; options["bus"] = "Musci"; audio.volume("musci");"#,
        r#"this.add_to_group("corps\x65"); group("corpse");"#,
        r#"let bag = #{ on: |a, b| 1 }; bag.on("enterd", 2);"#,
    ] {
        assert_eq!(report(&hero(body), &[]), "", "{body}");
    }
}

#[test]
fn where_names_are_computed_only_an_obvious_typo_gets_a_warning() {
    let relay = ("scripts/relay.rhai", "export let signal = \"\"; fn fire() { this.emit(this.signal); }");
    let listener = |name: &str| hero(&format!("this.add(\"Area\").on(\"{name}\", || 1);"));
    for name in ["enterd", "entreed", "enteredd", "defeeated"] {
        assert!(report(&listener(name), &[relay]).contains("nothing emits"), "{name}");
    }
    for name in ["enter", "charged", "door_b", "door_ab", "undefeated"] {
        assert_eq!(report(&listener(name), &[relay]), "");
    }
    let scene = ("assets/relay.toml", "script = \"scripts/relay.rhai\"\nsignal = \"enterd\"");
    assert_eq!(report(&listener("enterd"), &[relay, scene]), "");
}

#[test]
fn the_warning_follows_changes_to_other_files() {
    let files = project(&[(HERO, "fn foes() { group(\"enemys\") }")]);
    let mut game = launch(&files);
    for (groups, is_warned) in [("enemies", true), ("enemys", false), ("enemy", true), ("trees", false)] {
        let scene = format!("groups = [\"{groups}\"]");
        assert_eq!(save(&mut game, &files, ("assets/bat.toml", &scene)).len(), 1);
        let report = shown(game.problems());
        assert_eq!((!report.is_empty(), report.contains(&format!("`{groups}`?"))), (is_warned, is_warned));
    }
}

#[test]
fn an_unused_near_miss_of_a_hook_gets_one_warning() {
    for (function, right) in [
        ("updte(dt)", "update(dt)"),
        ("updat(dt)", "update(dt)"),
        ("udpate(delta)", "update(dt)"),
        ("Update()", "update(dt)"),
        ("_update(dt)", "update(dt)"),
        ("redy()", "ready()"),
        ("on_ready()", "ready()"),
        ("darw(c)", "draw(canvas)"),
        ("relaoded()", "reloaded()"),
        ("_ready()", "ready()"),
        ("_process(delta)", "update(dt)"),
        ("_physics_process(delta)", "update(dt)"),
        ("_draw()", "draw(canvas)"),
    ] {
        let report = report(&format!("fn {function} {{}}"), &[]);
        assert!(report.contains(&format!("`fn {right}`")), "{function}\n{report}");
    }
}

#[test]
fn a_function_that_is_used_or_is_a_word_of_its_own_gets_no_warning() {
    for (script, other) in [
        ("fn read() {} fn reload() {} fn feed() {} fn drag(by) {} fn drawn() {} fn rotate(dt) {}", ""),
        ("fn updte(dt) {} fn update(dt) {}", ""),
        ("fn updte(dt) {} fn ready() { updte(1); }", ""),
        ("fn redy() {} fn update(dt) { this.after(1, \"redy\"); }", ""),
        ("fn on_ready() {} fn enter(state) { this.after(1, \"on_\" + state); }", ""),
        ("fn updte(dt) {}", "fn poke(other) { other.updte(1); }"),
        ("fn updte(dt) {}", "import \"scripts/hero\" as hero;"),
    ] {
        assert_eq!(report(script, &[("scripts/other.rhai", other)]), "", "{script}");
    }
}
