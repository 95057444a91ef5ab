use glam::dvec2;
use hotfoot_world::{Color, Value};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::{InspectFixture, SCENE, SCRIPT};
use crate::inspect::WriteDestination::{Scene, Script};

/// The text as it is, and as an editor on Windows may save it.
fn both_ways(text: &str) -> [String; 2] {
    [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))]
}

#[test]
fn only_the_default_changes_in_a_script() {
    let orange = Value::Color(Color::from_bytes([255, 128, 0, 64]));
    let cases: [(&str, Value, &str); 17] = [
        ("tunable(220.0, 0, 1000)", 96.5.into(), "tunable(96.5, 0, 1000)"),
        ("tunable( /* a, */ -1.5 /* b) */, -9, 9)", (-3.0).into(), "tunable( /* a, */ -3.0 /* b) */, -9, 9)"),
        ("tunable(\n  max(N, 2), // é\n  -9, 9)", (-7).into(), "tunable(\n  -7, // é\n  -9, 9)"),
        ("(tunable(1, 0, 9))", 2.into(), "(tunable(2, 0, 9))"),
        ("(N + 1) * 2.0", 1e-9.into(), "1e-9"),
        ("N * 2.0", 6.0.into(), "N * 2.0"),
        ("true", false.into(), "false"),
        ("\"a;b\"", "\"\\\n\t\u{7}é${x}".into(), r#""\"\\\n\t\u0007é${x}""#),
        ("##\"a\"#;\"##", "b".into(), "\"b\""),
        ("`a;${N}`", "b".into(), "\"b\""),
        ("tunable(\"a\", [\"a\", \"b\"])", "b".into(), "tunable(\"b\", [\"a\", \"b\"])"),
        ("vec2(N,0)", dvec2(3.0, -2.5).into(), "vec2(N,-2.5)"),
        ("vec2(1.0, 2) * 2", dvec2(-1.0, 0.5).into(), "vec2(-1, 0.5)"),
        ("color(1, 1, 1)", orange, "color(\"#ff800040\")"),
        ("color(\"#ffffff\")", Color::new(0.1, 2.0, 0.0, 1.0).into(), "color(0.1, 2.0, 0.0, 1.0)"),
        ("[\n  1.0, // one\n  2.0,\n]", Value::list([1.0, -4.0]), "[\n  1.0, // one\n  -4.0,\n]"),
        ("[vec2(0, 0)]", Value::list([dvec2(1.0, 2.0); 2]), "[vec2(1, 2), vec2(1, 2)]"),
    ];
    let script =
        |default| format!("const N = 3;\n// é: export let x = 1;\nexport let x = {default} ; // x\nlet y;");
    for (old, value, new) in cases {
        for (old, new) in both_ways(&script(old)).into_iter().zip(both_ways(&script(new))) {
            assert_eq!(InspectFixture::new(&[(SCRIPT, &old)]).write("", "x", value.clone(), Script), Ok(new));
        }
    }
}

const TUNED: &str =
    "export let x = 1.0; export let words = [\"a\"]; export let any = []; export let shade = color(0, 0, 0);";
const SLIME: &str = "script = \"main.rhai\"\nx = 5\n[Eye]\nscript = \"main.rhai\"\n[Eye.\"Lid 1\"]\n";

#[test]
fn only_that_key_changes_in_a_scene() {
    // What is between « and » is new, and what is between ‹ and › goes.
    let cases: [(&str, &str, &str, Value); 21] = [
        ("[A] # é\nSCRIPT\nx   = ‹2›«-3» # fast\n", "A", "x", (-3.0).into()),
        ("[A]\nSCRIPT\n\"x\" = ‹2.5›«3.0»", "A", "x", 3.0.into()),
        ("[A]\nSCRIPT\nx = 0x10", "A", "x", 16.0.into()),
        ("[A]\n  SCRIPT # runs«\n  x = 0.25»\n\n# Next.\n[B]\n", "A", "x", 0.25.into()),
        ("[A]\nSCRIPT\nwords = [\n  \"#\",\n] # end«\nx = 2»\n[A.B]\n", "A", "x", 2.0.into()),
        ("[A]\nSCRIPT«\nwords = [\"\\\"\\\\\\n\", \"é\"]»", "A", "words", Value::list(["\"\\\n", "é"])),
        ("[A]\nSCRIPT«\nany = [1.0, 2.5]»\n", "A", "any", Value::list([1.0, 2.5])),
        ("[A]\nSCRIPT\nshade = ‹'#000000'›«\"#ffffff\"»\n", "A", "shade", Color::WHITE.into()),
        ("[A]\nposition = [ 1, # x\n  ‹2›«-0.5» ]\n", "A", "position", dvec2(1.0, -0.5).into()),
        ("[A] # bare«\nvisible = false»\n[B]\n", "A", "visible", false.into()),
        ("[A]\nB.z = 1«\nB.visible = false»\nz = 2\n", "A/B", "visible", false.into()),
        ("A . B.z = 1«\nA . z = 4»\n", "A", "z", 4.into()),
        ("[A.B]\nz = 1«\n\n[A]\nz = 4»\n\n[C]\n", "A", "z", 4.into()),
        ("[A.B]\nz = 1\n[A]«\nz = 4»\n", "A", "z", 4.into()),
        ("# Title.\n«z = 4\n»\n[A]\n", "", "z", 4.into()),
        ("«z = 4\n\n»# About A.\n[A]\n", "", "z", 4.into()),
        ("[A]\nrotation_degrees = ‹10›«180»\n", "A", "rotation", std::f64::consts::PI.into()),
        ("[S]\nSLIME«\nx = 7»\n[T]\nSLIME\n", "S", "x", 7.0.into()),
        ("[S]\nSLIME # one«\n\n[S.Eye]\nx = 7»\n\n# Two.\n[T]\nSLIME\n", "S/Eye", "x", 7.0.into()),
        ("S.SLIME\nz = 1«\n\n[S.Eye.\"Lid 1\"]\nz = -2»\n[T]\n", "S/Eye/Lid 1", "z", (-2).into()),
        ("SLIME«\n\n[Eye]\nx = 7»\n", "Eye", "x", 7.0.into()),
    ];
    let version = |case: &str, kept: [char; 2], dropped: [char; 2]| {
        let text: String = case.split(dropped).step_by(2).collect();
        text.replace(kept, "")
            .replace("SCRIPT", "script = \"main.rhai\"")
            .replace("SLIME", "scene = \"s.toml\"")
    };
    for (case, node, name, value) in cases {
        let (old, new) = (version(case, ['‹', '›'], ['«', '»']), version(case, ['«', '»'], ['‹', '›']));
        for (old, new) in both_ways(&old).into_iter().zip(both_ways(&new)) {
            let mut rig = InspectFixture::new(&[(SCENE, &old), (SCRIPT, TUNED), ("s.toml", SLIME)]);
            assert_eq!(rig.write(node, name, value.clone(), Scene), Ok(new));
        }
    }
}

#[test]
fn an_inline_table_keeps_its_layout() {
    let scene = |kind| format!("type = \"TileMap\"\ncollision = {{A=\"solid\",  \"B b\" = \"{kind}\"}}\n");
    let mut rig = InspectFixture::new(&[(SCENE, &scene("solid"))]);
    let value = Value::from_toml("{ A = \"solid\", \"B b\" = \"area\" }").unwrap();
    assert_eq!(rig.write("", "collision", value, Scene), Ok(scene("area")));
    let written = rig.write("", "collision", Value::from_toml("{ \"C c\" = \"area\" }").unwrap(), Scene);
    assert_eq!(written.unwrap(), "type = \"TileMap\"\ncollision = { \"C c\" = \"area\" }\n");
}

#[test]
fn any_number_and_string_reads_back_exactly() {
    let mut random = Pcg32::seed_from_u64(8);
    let mut rig =
        InspectFixture::new(&[(SCRIPT, "export let f = 0.0; export let i = 0; export let s = \"\";")]);
    let edges =
        [("i", Value::Int(i64::MIN)), ("i", i64::MAX.into()), ("f", 1e21.into()), ("f", 5e-324.into())];
    let drawn = (0..10).flat_map(|_| {
        let text: String = (0..12).filter_map(|_| char::from_u32(random.next_u32() % 170)).collect();
        let float = f64::from_bits(random.next_u64());
        [("f", float.into()), ("i", (random.next_u64() as i64).into()), ("s", text.as_str().into())]
    });
    let values: Vec<(&str, Value)> = edges.into_iter().chain(drawn).collect();
    for to in [Script, Scene] {
        values.iter().for_each(|(name, value)| drop(rig.write("", name, value.clone(), to).unwrap()));
    }
}

#[test]
fn a_value_with_no_place_says_why() {
    let script = "export let x = tunable(1, 0, 9); export let all = [1, // one\n2]; let y = 0;
        fn ready() { this.add(\"Node\", #{ name: \"Added\" }); this.instantiate(\"s.toml\"); }";
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <objectgroup name="o"><object id="1" name="Placed" type="S" x="0" y="0"/></objectgroup></map>"#;
    let scene = "script = \"main.rhai\"\nall = [1, # one\n2]
        [Map]\ntype = \"TileMap\"\nmap = \"m.tmx\"\nobjects = { S = \"s.toml\" }";
    let mut rig =
        InspectFixture::new(&[(SCRIPT, script), (SCENE, scene), ("s.toml", "[Eye]"), ("m.tmx", map)]);
    let cases = [
        ("Added", "z", Value::Int(1), Scene, "it was added by a script"),
        ("S/Eye", "z", 1.into(), Scene, "`S`, above it, was instantiated by a script"),
        ("Map/Placed", "z", 1.into(), Scene, "it is an object of the map `m.tmx`"),
        ("", "y", 1.into(), Script, "write `export let y`"),
        ("", "z", 1.into(), Script, "`z` is a property"),
        ("", "x", 10.into(), Script, "must be from 0 to 9"),
        ("", "all", Value::list([1]), Script, "comments"),
        ("", "all", Value::list([1]), Scene, "comments"),
    ];
    for (node, name, value, to, expected) in cases {
        let why = rig.write(node, name, value, to).unwrap_err();
        assert!(why.contains(expected), "{why}");
    }
}

#[test]
fn a_newer_edit_is_never_overwritten() {
    let mut rig = InspectFixture::new(&[(SCRIPT, "export let x = 1;")]);
    rig.files.write(SCRIPT, "export let x = 1; // Not noticed yet.");
    assert!(rig.write("", "x", 2.into(), Script).unwrap_err().contains("newer edit"));
    rig.files.write(SCRIPT, "export let x = 1; fn broken(");
    rig.game.reload(None);
    assert!(rig.write("", "x", 2.into(), Script).unwrap_err().contains("newer edit"));
    rig.files.write(SCRIPT, "\n\nexport let x = 1; // Fixed.");
    rig.game.reload(None);
    assert_eq!(rig.write("", "x", 2.into(), Script).unwrap(), "\n\nexport let x = 2; // Fixed.");
}

#[test]
fn an_inherited_default_is_written_where_it_is_declared_and_a_reference_keeps_its_call() {
    let base = "export let hp = 3; export let loot = file(\"\");";
    let mut fixture =
        InspectFixture::new(&[("foe.rhai", base), (SCRIPT, "extends \"foe\";"), ("gem.toml", "")]);
    assert_eq!(fixture.write("", "hp", 5.into(), Script), Ok(base.replace('3', "5")));
    assert!(fixture.write("", "loot", "gem.toml".into(), Script).unwrap().ends_with("file(\"gem.toml\");"));
}

#[test]
fn a_node_path_is_shown_and_written_as_its_path() {
    let mut fixture = InspectFixture::new(&[
        (SCENE, "script = \"main.rhai\"\n[A]\n[B]\n"),
        (SCRIPT, "export let door = node_path(\"A\");"),
    ]);
    assert_eq!(fixture.member("", "door").value, "A".into());
    assert!(fixture.write("", "door", "B".into(), Scene).unwrap().contains("door = \"B\""));
}
