//! A frame's styles (materials): how quads are blended and shaded, and the numbers that the GPU reads for them.

use std::rc::Rc;

use glam::Vec4;

use crate::map::LayerBlend;
use crate::nodes::Look;
use crate::{Blend, Color, Shader, Tree, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub blend: Blend,
    pub is_unlit: bool,
    /// An index into [`Styles::programs`].
    pub program: Option<u32>,
    /// An index into [`DrawList::images`](super::DrawList::images).
    pub normal_map: Option<u32>,
    /// Where its flash is among [`Styles::values`], followed by a value for each uniform. At 0 is a flash of no alpha.
    pub values: u32,
    /// Where its scissor rectangle is among them: left, top, right and bottom, as shares of the picture. 0 is none.
    pub clip: u32,
}

/// A shader with its textures. Quads of one program are batched, whatever their other uniforms are.
#[derive(Clone)]
pub struct Program {
    pub shader: Rc<Shader>,
    pub textures: [Option<Rc<str>>; Shader::MAX_TEXTURES],
}

#[derive(Default)]
pub struct Styles {
    /// The first is the plain style.
    pub all: Vec<Style>,
    pub programs: Vec<Program>,
    pub values: Vec<[f32; 4]>,
}

fn to_floats(value: &Value) -> Option<[f32; 4]> {
    match *value {
        Value::Bool(is_on) => Some([is_on.into(), 0.0, 0.0, 0.0]),
        Value::Vector(vector) => Some([vector.x as f32, vector.y as f32, 0.0, 0.0]),
        Value::Color(color) => Some(color.to_vec4().to_array()),
        _ => value.as_float().map(|number| [number as f32, 0.0, 0.0, 0.0]),
    }
}

impl Styles {
    pub(super) fn clear(&mut self) {
        self.all.splice(.., [Style::default()]);
        self.values.splice(.., [[0.0; 4]]);
        self.programs.clear();
    }

    pub(super) fn add(&mut self, style: Style) -> u32 {
        self.all.push(style);
        self.all.len() as u32 - 1
    }

    /// Gives the index of the first.
    pub(super) fn add_values(&mut self, values: impl IntoIterator<Item = Vec4>) -> u32 {
        let first = self.values.len() as u32;
        self.values.extend(values.into_iter().map(|value| value.to_array()));
        first
    }

    pub fn shader_of(&self, style: u32) -> Option<&Shader> {
        self.all[style as usize].program.map(|program| &*self.programs[program as usize].shader)
    }

    /// The style of a node with that look, whose parent has the style `parent`.
    pub(super) fn derive(&mut self, tree: &Tree, parent: u32, look: &Look) -> u32 {
        let parent = self.all[parent as usize];
        let (blend, is_unlit) =
            (look.blend.unwrap_or(parent.blend), look.is_unlit.unwrap_or(parent.is_unlit));
        let flash = look.flash.filter(|flash| flash.a > 0.0).map(Color::to_vec4);
        let own = look.shader.as_ref().and_then(|path| tree.assets().get_shared::<Shader>(path));
        if flash.is_none() && own.is_none() && look.uniforms.is_empty() {
            return self.add(Style { blend, is_unlit, ..parent });
        }
        let first = parent.values as usize;
        let values = self.add_values([flash.unwrap_or(self.values[first].into())]);
        let mut program = match (own, parent.program) {
            (Some(shader), _) => {
                self.values
                    .extend(shader.uniforms.iter().map(|it| to_floats(&it.default).unwrap_or_default()));
                Program { shader, textures: Default::default() }
            }
            (None, Some(inherited)) => {
                let program = self.programs[inherited as usize].clone();
                self.values.extend_from_within(first + 1..first + 1 + program.shader.uniforms.len());
                program
            }
            (None, None) => return self.add(Style { blend, is_unlit, values, ..parent }),
        };
        for (name, value) in &look.uniforms {
            let uniforms = &program.shader.uniforms;
            let Some(index) = uniforms.iter().position(|uniform| uniform.name == *name) else { continue };
            if uniforms[index].is_texture() {
                program.textures[uniforms[..index].iter().filter(|it| it.is_texture()).count()] =
                    value.as_text().cloned();
            } else if let Some(floats) = to_floats(value) {
                self.values[values as usize + 1 + index] = floats;
            }
        }
        let program = Some(self.intern(program));
        self.add(Style { blend, is_unlit, program, values, ..parent })
    }

    /// The style of a map's layer with that blend mode.
    pub(super) fn blended(&mut self, parent: u32, blend: &LayerBlend) -> u32 {
        let parent = self.all[parent as usize];
        let style = match blend {
            &LayerBlend::Plain(blend) => Style { blend, ..parent },
            // What it reads from behind is lit already.
            LayerBlend::Shader(shader) => {
                let program =
                    Some(self.intern(Program { shader: shader.clone(), textures: Default::default() }));
                Style { blend: Blend::Mix, is_unlit: true, program, ..parent }
            }
        };
        self.add(style)
    }

    fn intern(&mut self, program: Program) -> u32 {
        let is_same =
            |known: &Program| known.shader.id == program.shader.id && known.textures == program.textures;
        let known = self.programs.iter().rposition(is_same);
        known.unwrap_or_else(|| {
            self.programs.push(program);
            self.programs.len() - 1
        }) as u32
    }
}
