use glam::dvec2;
use hotfoot_world::draw::View;
use hotfoot_world::{Value, ValueType};

use super::{InspectFixture, SCENE, SCRIPT};
use crate::inspect::{MemberKind, MemberLimits};

#[test]
fn members_have_the_help_limits_and_types_of_their_declarations() {
    let script = "// Top speed,\n// in pixels.\nexport let speed = tunable(220.0, 0, 1000);
        export let mood = tunable(\"calm\", [\"calm\", \"wild\"]);
        let lives = 3;
        let crowd = []; fn ready() { this.crowd.pad(100000, #{ \"é\": 1 }); }";
    let scene = "type = \"CharacterMover\"\nscript = \"main.rhai\"\nspeed = 5";
    let rig = InspectFixture::new(&[(SCRIPT, script), (SCENE, scene)]);
    let speed = rig.member("", "speed");
    assert_eq!((&*speed.help, speed.limits), ("Top speed, in pixels.", MemberLimits::Range(0.0, 1000.0)));
    assert_eq!((speed.file_value, speed.is_overridden), (Some(Value::Float(5.0)), true));
    assert_eq!(rig.member("", "mood").limits, MemberLimits::Choices(vec!["calm".into(), "wild".into()]));
    let lives = rig.member("", "lives");
    assert_eq!((lives.kind, lives.value_type), (MemberKind::Field, Some(ValueType::Int)));
    let crowd = rig.member("", "crowd").summary.unwrap();
    assert!(crowd.starts_with("(100000) [#{é: 1}, ") && crowd.ends_with('…') && crowd.len() < 130, "{crowd}");
    assert!(matches!(rig.member("", "mode").limits, MemberLimits::Choices(_)));
    assert_eq!([rig.member("", "on_wall").value_type, rig.member("", "script").value_type], [None, None]);
}

#[test]
fn a_click_finds_the_smallest_visible_node_and_its_body_first() {
    let body = |name: &str, radius: u32, extra: &str| {
        format!(
            "[{name}]\ntype = \"StaticBody\"\nposition = [100, 100]\n{extra}\n\
             [{name}.Shape]\ntype = \"CollisionShape\"\nshape = \"circle\"\nradius = {radius}\n"
        )
    };
    let hud = "[Hud]\ntype = \"Screen\"\n[Hud.Box]\ntype = \"Panel\"\nposition = [500, 300]\nsize = [40, 20]";
    let scene =
        [body("Small", 10, ""), body("Large", 50, ""), body("Hidden", 5, "visible = false"), hud.into()];
    let rig = InspectFixture::new(&[(SCENE, &scene.concat())]);
    let view = View { origin: dvec2(50.0, 0.0), zoom: 2.0, ..View::new(dvec2(960.0, 540.0)) };
    let at = |x, y| rig.game.inspect().nodes_at(dvec2(x, y), 3.0, view);
    let nodes = |paths: &[&str]| paths.iter().map(|path| rig.node(path)).collect::<Vec<_>>();
    assert_eq!(at(110.0, 205.0), nodes(&["Small", "Small/Shape", "Large", "Large/Shape"]));
    assert_eq!(at(202.0, 200.0), nodes(&["Large", "Large/Shape"]));
    assert_eq!(at(530.0, 310.0), nodes(&["Hud/Box"]));
    assert_eq!(at(204.0, 200.0), []);
}

#[test]
fn scripts_are_timed_only_while_that_is_asked_for() {
    let mut rig =
        InspectFixture::new(&[(SCRIPT, "let sum = 0; fn update(dt) { for i in 0..9 { this.sum += i; } }")]);
    for is_on in [false, true, false] {
        rig.game.inspect().set_script_profiling(is_on);
        (0..5).for_each(|_| rig.game.tick());
    }
    let calls: Vec<_> = rig.game.profile().1.into_iter().map(|it| (it.script, it.calls)).collect();
    assert_eq!(calls, [(SCRIPT.to_owned(), 5)]);
}

#[test]
fn a_waiting_function_shows_its_line_and_its_variables() {
    let fixture =
        InspectFixture::new(&[(SCRIPT, "fn ready() {\n let laps = 2;\n await 0.5;\n print(laps);\n}")]);
    let rows = fixture.game.inspect().waiting(fixture.node(""));
    let rows: Vec<_> = rows.iter().map(|row| (row.name.trim(), row.summary.as_deref())).collect();
    assert_eq!(rows, [("ready", Some("line 3: await 0.5")), ("laps", Some("2"))]);
}
