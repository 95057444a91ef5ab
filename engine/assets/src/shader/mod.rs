//! Shaders: a user's WGSL file is joined to the engine's own and validated as a whole, with no GPU. So the engine's WGSL
//! is here, and the renderer takes it from here.

mod scan;
mod uniforms;

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};

use hotfoot_problem::{Place, Problem, Source};
use hotfoot_world::Shader;
use naga::valid::{Capabilities, ValidationFlags, Validator};

use self::scan::Outline;

/// Of loops, for one pixel or corner. An endless loop would hang the GPU.
const MOST_PASSES: u32 = 1024;
const MAX_BYTES: usize = 64 << 10;
const ENGINE: &str = concat!(include_str!("quads.wgsl"), include_str!("lights.wgsl"));
const SIGNATURES: &str =
    "a shader has `fn fragment(pixel: Pixel) -> vec4f`, `fn vertex(corner: Corner) -> Corner`, or both";

/// The WGSL for quads with no shader.
pub fn plain_shader() -> String {
    with_engine("", &Outline::default(), "")
}

/// `loads` are the statements that give the uniforms their values.
fn with_engine(user: &str, outline: &Outline, loads: &str) -> String {
    let (shades, moves) = (outline.fragment.is_some(), outline.vertex.is_some());
    let shade = if shades { "fragment(pixel)" } else { "pixel.color" };
    let moved = if moves { "vertex(corner)" } else { "corner" };
    format!(
        "{user}
        const hf_shades = {shades}; const hf_moves_corners = {moves}; const hf_most_passes = {MOST_PASSES}u;
        fn hf_shade(pixel: Pixel) -> vec4f {{ return {shade}; }}
        fn hf_move(corner: Corner) -> Corner {{ return {moved}; }}
        fn hf_load_uniforms(hf_first: u32) {{ {loads} }}
        {ENGINE}"
    )
}

/// An error points into the user's file.
pub fn compile_shader(source: &Source) -> Result<Shader, Box<Problem>> {
    let text = source.text();
    if text.len() > MAX_BYTES {
        return Err(
            Problem::error(source.start(), format!("a shader has at most {} KiB", MAX_BYTES >> 10)).into()
        );
    }
    let outline = Outline::of(source)?;
    let function = outline.fragment.clone().or(outline.vertex.clone());
    let function = source.place(function.ok_or_else(|| Problem::error(source.start(), SIGNATURES))?);
    // What lies past the user's text is the engine's call of their functions, or their text has not ended.
    let own = |span: naga::Span| {
        span.to_range().filter(|span| span.end <= text.len()).map(|span| source.place(span))
    };
    let error = |place: Option<Place>, cause: String, help: Option<String>| {
        let help = if place.is_some() { help } else { Some(SIGNATURES.to_owned()) };
        Box::new(Problem::error(place.unwrap_or_else(|| function.clone()), cause).with_help(help))
    };
    let mut module = naga::front::wgsl::parse_str(&with_engine(text, &outline, "")).map_err(|why| {
        let label = why.labels().find_map(|(span, label)| Some((own(span)?, label)));
        let help = label.as_ref().map(|(_, label)| label.to_string()).filter(|label| !label.is_empty());
        error(label.map(|(place, _)| place), why.message().to_owned(), help)
    })?;
    let found = uniforms::find(&mut module, source)?;
    Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map_err(|why| {
        let place = why.spans().filter_map(|&(span, _)| own(span)).min_by_key(|place| place.span().len());
        let causes =
            std::iter::successors(Some(why.as_inner() as &dyn std::error::Error), |cause| cause.source());
        error(place, causes.last().map(ToString::to_string).unwrap_or_default(), None)
    })?;

    let (mut loads, mut insertions) = (String::new(), Vec::new());
    for (index, variable) in found.iter().enumerate() {
        let (name, value) = (&variable.uniform.name, format!("hf_value(hf_first + {}u)", index + 1));
        match variable.reading {
            Ok((before, after)) => _ = write!(loads, "{name} = {before}{value}{after};"),
            Err(binding) => insertions.push((variable.start, format!("@group(2) @binding({binding}) "))),
        }
    }
    insertions.extend(outline.loop_bodies.iter().map(|&at| (at, "if hf_is_spent() { break; }".to_owned())));
    insertions.sort();
    let mut user = text.to_owned();
    insertions.iter().rev().for_each(|(at, inserted)| user.insert_str(*at, inserted));
    let (whole, mut hasher) = (with_engine(&user, &outline, &loads), DefaultHasher::new());
    whole.hash(&mut hasher);
    Ok(Shader {
        path: source.path().into(),
        id: hasher.finish(),
        source: whole,
        uniforms: found.into_iter().map(|variable| variable.uniform).collect(),
        reads_screen: outline.reads_screen,
        moves_corners: outline.vertex.is_some(),
    })
}

#[cfg(test)]
mod tests;
