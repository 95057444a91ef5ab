use glam::dvec2;
use hotfoot_world::{Color, Value};

use super::*;

const PLAIN: &str = "fn fragment(pixel: Pixel) -> vec4f { return pixel.color; }";

fn compile(text: &str) -> Result<Shader, Box<Problem>> {
    compile_shader(&Source::new("a.wgsl", text))
}

fn expect_valid(wgsl: &str) {
    let module =
        naga::front::wgsl::parse_str(wgsl).unwrap_or_else(|why| panic!("{}", why.emit_to_string(wgsl)));
    Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
}

#[test]
fn uniforms_have_their_defaults_help_and_ranges() {
    let shader = compile(&format!(
        "const HALF = 0.5;\r\n// How wide,\r\n// from -1 to 8.\r\nvar<private> width: f32 = 0.1;\n var<private> count = 3; var<private> on = true;
        var<private> scratch: f32; /* a /* nested */ for */ var noise: texture_2d<f32>; var<private> way = vec2f(HALF);
        var<private> ink = vec4f(vec2f(), 1, HALF); var<private> rgb: vec3f = vec3f(); var<private> bits = 2u;
        fn vertex(corner: Corner) -> Corner {{ for (var i = 0; i < count; i++) {{ while on {{ loop {{ }} }} }} return corner; }} {PLAIN}"
    ))
    .unwrap();
    let defaults = Vec::from_iter(shader.uniforms.iter().map(|uniform| uniform.default.clone()));
    let (ink, rgb) = (Color::new(0.0, 0.0, 1.0, 0.5).into(), Color::BLACK.into());
    assert_eq!(
        defaults,
        [0.1.into(), 3.into(), true.into(), Value::Nothing, dvec2(0.5, 0.5).into(), ink, rgb, 2.into()]
    );
    assert_eq!(
        (&*shader.uniforms[0].help, shader.uniforms[0].range),
        ("How wide, from -1 to 8.", (-1.0, 8.0))
    );
    assert_eq!(
        (shader.uniforms[1].range, shader.moves_corners, shader.reads_screen),
        ((0.0, 6.0), true, false)
    );
    expect_valid(&shader.source);
    expect_valid(&plain_shader());
}

#[test]
fn an_error_is_in_the_users_file() {
    let fragment = |body: &str| format!("fn fragment(pixel: Pixel) -> vec4f {{\n{body}\n}}");
    for (text, line, cause) in [
        (String::new(), 1, "a shader has `fn fragment"),
        (fragment("return pixel.colour;"), 2, "colour"),
        (fragment("return pixel.color"), 3, "expected `;`"),
        (fragment("return pixel.uv;"), 2, ""),
        (fragment("if true {"), 1, "never closed"),
        (fragment("/* return"), 2, "never ends"),
        (fragment(&format!("return {}1{};", "(".repeat(5000), ")".repeat(5000))), 2, "too deeply"),
        (fragment(&format!("return pixel.color{};", " + pixel.color".repeat(2000))), 2, "too long"),
        ("\nfn fragment(uv: vec2f) -> vec4f { return vec4f(); }".to_owned(), 2, ""),
        (format!("\n@fragment {PLAIN}"), 2, "no entry point"),
        (format!("{PLAIN}\nvar<private> all = array(1.0, 2.0);"), 2, "a uniform is"),
        (format!("{PLAIN}\nvar<uniform> speed: f32;"), 2, "a uniform is"),
        (format!("{PLAIN}\nfn sample(uv: vec2f) {{}}"), 2, "sample"),
    ] {
        let Err(problem) = compile(&text) else { panic!("{text}") };
        assert!(problem.place.line() == line && problem.cause.contains(cause), "{problem}");
    }
}
