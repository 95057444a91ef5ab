//! Shaders and their uniforms, as scripts, edits and the inspector change them.

use hotfoot_tools::inspect::{MemberLimits, WriteDestination};

use super::*;
use crate::support::{Project, Save, Screen, count};

const PAINT: &str = "// From 0 to 2.\nvar<private> red: f32 = 1.0;\nvar<private> blue: f32 = 0.0;
fn fragment(pixel: Pixel) -> vec4f { return vec4f(red, 0.0, blue, 1.0); }";
const BOX: &str =
    "type = 'Sprite'\ntexture = 'assets/dot.png'\norigin = [0, 0]\nshader = 'assets/paint.wgsl'\n";

fn painted(scene: &str, script: &str) -> Rig {
    Rig::new(scene, script, &[("dot.png", strip(4, 4, &[WHITE])), ("paint.wgsl", PAINT.into())])
}

#[test]
fn nodes_with_different_values_are_one_batch_and_a_tween_moves_one() {
    let script = r#"fn ready() { this.A.uniforms.red = 0; this.B.tween("uniforms.blue", 1.0, 0.1); this.B.uniforms.red = 0.0; }"#;
    let mut rig =
        painted(&format!("[A]\n{BOX}[B]\n{BOX}position = [8, 0]\n[C]\n{BOX}position = [16, 0]"), script);
    let (picture, stats) = rig.step(10).draw(1.0);
    assert_eq!(([0, 8, 16].map(|x| picture.pixel(x, 0)), stats.draw_calls), ([BLACK, BLUE, RED], 1));
    rig.game.seek(0);
    assert_eq!(rig.picture().pixel(8, 0), BLACK);
}

#[test]
fn an_edited_default_reaches_a_node_whose_script_has_set_another_uniform() {
    let mut rig = painted(&format!("[A]\n{BOX}"), "fn ready() { this.A.uniforms.blue = 1.0; }");
    rig.step(1).save("paint.wgsl", PAINT.replace("= 1.0", "= 0.0"));
    assert_eq!(rig.picture().pixel(0, 0), BLUE);
}

#[test]
fn a_wrong_uniform_is_an_error_in_a_script_and_in_a_scene() {
    let rig = painted(&format!("[A]\n{BOX}"), "fn ready() { this.A.uniforms.rde = 1.0; }");
    assert!(rig.problems().contains("no uniform `rde`; did you mean `red`?"), "{}", rig.problems());
    let project = Project::new(&[
        ("assets/paint.wgsl", PAINT),
        ("assets/main.toml", "shader = 'assets/paint.wgsl'\n[A]\nuniforms = { red = true }"),
    ]);
    assert!(project.run(&["check"]).expect_code(1).stderr.contains("`red`: expected a number"));
}

#[test]
fn a_uniform_has_a_slider_and_is_written_back() {
    let mut rig = painted(&format!("[A]\n{BOX}uniforms = {{ blue = 1 }}"), "");
    let node = rig.step(1).game.inspect().tree().find(hotfoot_world::Tree::new().top(), "/Main/A").unwrap();
    let row = rig.game.inspect().members(node).into_iter().find(|it| &*it.name == "uniforms.red").unwrap();
    assert_eq!(row.limits, MemberLimits::Range(0.0, 2.0));
    rig.game.edit(node, "uniforms.red", 0.0.into()).unwrap();
    assert_eq!(rig.picture().pixel(0, 0), BLUE);
    let rewrite = rig.game.inspect().write_back(node, "uniforms.red", WriteDestination::Scene).unwrap();
    let (_, line) = rewrite.preview().unwrap();
    assert!(line.starts_with("uniforms = { blue = 1, red = 0"), "{line}");
}

#[test]
fn a_camera_converts_points_also_through_a_viewport() {
    let scene = "[Eye]\ntype = 'Camera'\nposition = [100, 100]\nzoom = 2\n[Screen]\ntype = 'Screen'
        [Screen.Map]\ntype = 'Viewport'\nposition = [40, 10]\nsize = [20, 20]";
    let script = "fn update(dt) {
        let seen = [this.Eye.view, this.Eye.to_screen(vec2(101, 100)), this.Eye.to_world(vec2(50, 22))];
        let wanted = if this.Screen.Map.camera == () { [[84.0, 92.0, 32.0, 16.0], vec2(34, 16), vec2(109, 103)] }
            else { [[95.0, 95.0, 10.0, 10.0], vec2(52, 20), vec2(100, 101)] };
        if seen != wanted { throw seen; }
        this.Screen.Map.camera = this.Eye;
    }";
    Rig::new(scene, script, &[]).step(3);
}

#[test]
fn the_ready_made_shaders_are_added_once_and_draw() {
    let project = Project::new(&[("assets/main.toml", "")]);
    project.write("assets/dot.png", strip(8, 8, &[RED]));
    for (name, uniforms, white) in [
        ("outline", "width = 2", true),
        ("dissolve", "amount = 0.5", false),
        ("bloom", "", false),
        ("crt", "", false),
    ] {
        project.run(&["shader", name]).expect_code(0);
        assert!(project.run(&["shader", name]).expect_code(1).stderr.contains("exists already"));
        let scene = format!(
            "type = 'Sprite'\ntexture = 'assets/dot.png'\nposition = [99, 99]\nshader = 'assets/shaders/{name}.wgsl'\nuniforms = {{ {uniforms} }}"
        );
        project.write("assets/main.toml", scene);
        project.run(&["run", "--headless", "--ticks", "1", "--screenshot", "../last.png"]).expect_code(0);
        let picture = crate::support::read_png(&project.path("../last.png"));
        assert_eq!(
            (count(&picture, [255; 3]) > 40, count(&picture, [255, 0, 0]) == 64),
            (white, white),
            "{name}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_window_keeps_the_last_good_shader() {
    let scene = "[Screen]\ntype = 'Screen'\n[Screen.Box]\ntype = 'Panel'\nanchor = 'fill'\nshader = 'assets/paint.wgsl'";
    let (project, screen) =
        (Project::new(&[("assets/paint.wgsl", PAINT), ("assets/main.toml", scene)]), Screen::new());
    let mut game = screen.start(&project, &["run"]);
    let shows = |color| screen.wait_for_picture("shader", |picture| count(picture, color) > 100_000);
    shows([255, 0, 0]);
    project.edit(Save::InPlace, "assets/paint.wgsl", "vec4f(red, 0.0", "vec4f(rde, 1.0");
    game.wait_for_stderr("assets/paint.wgsl:4:51");
    shows([255, 0, 0]);
    project.edit(Save::InPlace, "assets/paint.wgsl", "rde", "0.0");
    shows([0, 255, 0]);
}
