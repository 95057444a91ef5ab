//! The blend modes of layers. Their formulas are those of the W3C's Compositing and Blending.

use std::rc::Rc;

use hotfoot_problem::Source;
use hotfoot_world::Blend;
use hotfoot_world::map::LayerBlend;

use super::importer::TiledImporter;
use crate::compile_shader;
use crate::map::element::{ElementValue, MapResult};

/// The modes that need a shader, as WGSL of the layer's colour `s` and the backdrop `b`.
const FORMULAS: [(&str, &str); 10] = [
    ("screen", "s + b - s * b"),
    ("overlay", "select(1.0 - 2.0 * (1.0 - s) * (1.0 - b), 2.0 * s * b, b <= vec3f(0.5))"),
    ("darken", "min(s, b)"),
    ("lighten", "max(s, b)"),
    ("color-dodge", "b / max(1.0 - s, vec3f(1e-6))"),
    ("color-burn", "1.0 - (1.0 - b) / max(s, vec3f(1e-6))"),
    ("hard-light", "select(1.0 - 2.0 * (1.0 - s) * (1.0 - b), 2.0 * s * b, s <= vec3f(0.5))"),
    (
        "soft-light",
        "b + (2.0 * s - 1.0) * select(select(sqrt(b), ((16.0 * b - 12.0) * b + 4.0) * b, b <= vec3f(0.25)) - b, \
         b * (1.0 - b), s <= vec3f(0.5))",
    ),
    ("difference", "abs(s - b)"),
    ("exclusion", "s + b - 2.0 * s * b"),
];

impl TiledImporter<'_, '_> {
    /// `None` for the normal mode.
    pub(super) fn blend_mode(&mut self, mode: ElementValue) -> MapResult<Option<LayerBlend>> {
        let (name, formula) = match &*mode.text()? {
            "normal" => return Ok(None),
            "add" => return Ok(Some(LayerBlend::Plain(Blend::Add))),
            "multiply" => return Ok(Some(LayerBlend::Plain(Blend::Multiply))),
            name if let Some(&known) = FORMULAS.iter().find(|(known, _)| *known == name) => known,
            name => {
                self.reader.warn(
                    mode,
                    format!("the blend mode `{name}` is unknown, so the layer is drawn normally"),
                );
                return Ok(None);
            }
        };
        if !self.blends.contains_key(name) {
            let text = format!(
                "fn fragment(pixel: Pixel) -> vec4f {{
                    let s = pixel.color.rgb;
                    let b = screen(pixel.screen_uv).rgb;
                    return vec4f({formula}, pixel.color.a);
                }}"
            );
            let shader = compile_shader(&Source::new(name, &text))
                .map_err(|problem| mode.error(problem.cause.clone()))?;
            self.blends.insert(name, LayerBlend::Shader(Rc::new(shader)));
        }
        Ok(self.blends.get(name).cloned())
    }
}
