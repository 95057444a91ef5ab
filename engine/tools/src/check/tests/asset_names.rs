//! The names of uniforms, animations, map layers, terrains and options.

use std::sync::Arc;

use hotfoot_assets::Image;

use super::file_changes::save;
use super::{HERO, check, hero, launch, project, shown};
use crate::ide::AnalysisHost;

const SHADER: &str = "assets/burn.wgsl";
const SCENE: &str = r#"
script = "scripts/hero.rhai"
[Art]
type = "AnimatedSprite"
texture = "assets/tiles.png"
animations = { walk = { frames = [0] } }
shader = "assets/burn.wgsl"
[Art.Arm]
[Plain]
[Map]
type = "TileMap"
tileset = "assets/tiles.tsx"
tile_layers = ["Ground", "Walls"]
collision = { Walls = "solid" }
"#;
const TILESET: &str = r##"<tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">
<image source="tiles.png" width="8" height="8"/>
<wangsets><wangset name="Cave" type="corner" tile="-1"><wangcolor name="Rock" color="#ff0000" tile="-1"/>
<wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>"##;

fn shader(uniform: &str) -> String {
    format!(
        "var<private> {uniform}: f32 = 0.0;\nfn fragment(pixel: Pixel) -> vec4f {{ return pixel.color * {uniform}; }}"
    )
}

fn game(body: &str) -> hotfoot_assets::MemoryFiles {
    let (script, shader) = (hero(body), shader("amount"));
    let files = project(&[
        ("assets/hero.toml", SCENE),
        ("assets/tiles.tsx", TILESET),
        (SHADER, &shader),
        (HERO, &script),
    ]);
    files.write("assets/tiles.png", Image::from_fn(8, 8, |_, _| [0; 4]).encode_png());
    files
}

#[test]
fn a_name_that_the_node_or_function_lacks_gets_a_warning() {
    for (body, right) in [
        ("this.Art.uniforms.amout = 1;", "amount"),
        ("this.Art.uniforms.amout += 1;", "amount"),
        ("print(this.Art.Arm.uniforms.amout);", "amount"),
        ("this.Art.uniforms = #{ amout: 1 };", "amount"),
        (r#"this.Art.tween("uniforms.amout", 1, 1);"#, "amount"),
        (r#"this.tween("Art.uniforms.amout", 1, 1);"#, "amount"),
        (r#"this.Plain.shader = "assets/burn.wgsl"; this.Art.uniforms.amout = 1;"#, "amount"),
        (r#"this.Art.play("wak");"#, "walk"),
        (
            r#"this.Art.play(if this.visible { "walk" } else if this.alive { "wak" } else { this.name });"#,
            "walk",
        ),
        (r#"this.Art.animation = "wak";"#, "walk"),
        (r#"this.Map.tile_at(vec2(0, 0), "Wall");"#, "Walls"),
        (r#"this.Map.set_terrain([], "Rok");"#, "Rock"),
        (r#"this.Map.set_terrain([], "Rock", "Grond");"#, "Ground"),
        ("this.Map.flow_toward(vec2(0, 0), #{ raduis: 5 });", "radius"),
        ("this.Map.find_path(vec2(0, 0), vec2(0, 0), #{ smoth: this.visible });", "smooth"),
        ("audio.play(this.name, #{ pich: 2 });", "pitch"),
    ] {
        let (problems, help) = (check(&game(body)), format!("did you mean `{right}`?"));
        assert!(
            matches!(&problems[..], [only] if !only.is_error() && only.help == Some(help)),
            "{body}\n{}",
            shown(&problems)
        );
    }
}

#[test]
fn a_name_that_may_be_valid_gets_no_warning() {
    for body in [
        r#"this.Art.uniforms.amount = 1; this.Art.tween("uniforms.amount", 0, 1); this.Art.uniforms.keys();"#,
        r#"this.Plain.uniforms.amout = 1; print(this.add("Node").uniforms.amout); this.Art.uniforms.glow ?? 0;"#,
        "let copy = this.Art.uniforms; copy.glow = 1; this.Plain.uniforms = copy;",
        r#"this.Art.shader = this.name; this.Art.uniforms.glow = 1;"#,
        r#"this.Art.play("walk"); this.Art.animation = ""; try { this.Art.play("wak"); } catch {}"#,
        r#"let name = if this.visible { "walk" } else { "none" }; if name != "none" { this.Art.play(name); }"#,
        r#"if this.Art.has_animation("hurt") { this.Art.play("hurt"); }"#,
        r#"this.Art.texture = this.name; this.Art.play("run");"#,
        r#"this.Map.set_terrain([], "", "Walls"); this.Map.set_terrain([], "Cave/Rock"); this.Map.set_terrain([], "Cave");"#,
        "this.Map.flow_toward(vec2(0, 0), #{ radius: 5, costs: #{ Walls: 2 } });",
    ] {
        assert_eq!(shown(&check(&game(body))), "", "{body}");
    }
}

#[test]
fn the_warning_follows_an_edit_of_the_shader() {
    let files = game("if false { this.Art.uniforms.glow = 1; }");
    let mut live = launch(&files);
    assert!(shown(live.problems()).contains("has no uniform `glow`"));
    save(&mut live, &files, (SHADER, &shader("glow")));
    assert_eq!(shown(live.problems()), "");
}

#[test]
fn a_running_game_names_the_uniform_that_a_tween_misses() {
    for (path, message) in [
        ("Art.uniforms.amout", "no uniform `amout`; did you mean `amount`?"),
        ("Plain.uniforms.amount", "no shader, and so no uniform `amount`"),
    ] {
        let live = launch(&game(&format!("try {{ this.tween(\"{path}\", 1, 1); }} catch {{ throw; }}")));
        assert!(shown(live.problems()).contains(message), "{}", shown(live.problems()));
    }
}

#[test]
fn an_editor_completes_the_layers_of_a_map() {
    let body = r#"this.Map.used_cells("");"#;
    let cursor = hero(body).find("\")").unwrap();
    let completions = AnalysisHost::new(Arc::new(game(body))).completions(HERO, cursor).unwrap();
    assert_eq!(
        Vec::from_iter(completions.choices.iter().map(|(_, text)| text.as_str())),
        ["Ground", "Walls"]
    );
}
