//! A shader's uniforms: its module-scope `var<private>`s that have an initializer, and its textures.

use glam::dvec2;
use hotfoot_problem::{Problem, Source};
use hotfoot_world::{Color, Shader, Uniform, Value};
use naga::{
    AddressSpace, Expression, Handle, ImageClass, ImageDimension, Literal, Module, ResourceBinding,
    ScalarKind, TypeInner,
};

const MAX_UNIFORMS: usize = 64;

pub(super) struct Variable {
    pub uniform: Uniform,
    /// The offset of its declaration.
    pub start: usize,
    /// The WGSL before and after a `vec4f` that makes its type of that; or else a texture's binding.
    pub reading: Result<(&'static str, &'static str), u32>,
}

/// It also gives the textures their bindings.
pub(super) fn find(module: &mut Module, source: &Source) -> Result<Vec<Variable>, Box<Problem>> {
    let span_of = |handle| {
        module.global_variables.get_span(handle).to_range().filter(|span| span.end <= source.text().len())
    };
    let mut own: Vec<_> =
        module.global_variables.iter().filter_map(|(handle, _)| Some((span_of(handle)?, handle))).collect();
    own.sort_by_key(|(span, _)| span.start);
    let (mut found, mut textures) = (Vec::new(), 0);
    for (span, handle) in own {
        let variable = &module.global_variables[handle];
        let refuse = |cause: String| Err(Box::new(Problem::error(source.place(span.clone()), cause)));
        let numbers = variable.init.map(|init| numbers_in(module, init)).unwrap_or_default();
        let [x, y, z, w] = [0, 1, 2, 3].map(|index| numbers.get(index).copied().unwrap_or(0.0));
        let (default, reading) = match (variable.space, &module.types[variable.ty].inner) {
            (AddressSpace::Private, _) if variable.init.is_none() => continue,
            (AddressSpace::Private, TypeInner::Scalar(scalar)) => match scalar.kind {
                ScalarKind::Bool => (Value::Bool(x != 0.0), Ok(("", ".x != 0.0"))),
                ScalarKind::Sint => (Value::Int(x as i64), Ok(("i32(", ".x)"))),
                ScalarKind::Uint => (Value::Int(x as i64), Ok(("u32(", ".x)"))),
                _ => (Value::Float(x), Ok(("", ".x"))),
            },
            (AddressSpace::Private, TypeInner::Vector { size, scalar })
                if scalar.kind == ScalarKind::Float =>
            {
                match *size as u8 {
                    2 => (dvec2(x, y).into(), Ok(("", ".xy"))),
                    3 => (Color::new(x, y, z, 1.0).into(), Ok(("", ".xyz"))),
                    _ => (Color::new(x, y, z, w).into(), Ok(("", ""))),
                }
            }
            (
                _,
                TypeInner::Image {
                    dim: ImageDimension::D2,
                    arrayed: false,
                    class: ImageClass::Sampled { kind: ScalarKind::Float, multi: false },
                },
            ) => {
                textures += 1;
                (Value::Nothing, Err(textures))
            }
            _ => {
                let types = "`f32`, `i32`, `u32`, `bool`, `vec2f`, `vec3f` or `vec4f`, or a `var` of `texture_2d<f32>`";
                return refuse(format!(
                    "a uniform is a `var<private>` of {types}; for a fixed value, write `const`"
                ));
            }
        };
        if textures as usize > Shader::MAX_TEXTURES || found.len() == MAX_UNIFORMS {
            return refuse(format!(
                "a shader has at most {MAX_UNIFORMS} uniforms, of which {} textures",
                Shader::MAX_TEXTURES
            ));
        }
        let help = comment_above(source.text(), span.start);
        let range = range_in(&help).unwrap_or(((2.0 * x).min(0.0), (2.0 * x).max(1.0)));
        let uniform =
            Uniform { name: variable.name.as_deref().unwrap_or_default().into(), help, default, range };
        found.push(Variable { uniform, start: span.start, reading });
        module.global_variables[handle].binding =
            reading.err().map(|binding| ResourceBinding { group: 2, binding });
    }
    Ok(found)
}

/// Those of a constant expression. Zeros at the end may be missing.
fn numbers_in(module: &Module, expression: Handle<Expression>) -> Vec<f64> {
    match &module.global_expressions[expression] {
        // Through its text, so that 0.1 is not 0.10000000149.
        Expression::Literal(Literal::F32(number)) => Vec::from_iter(number.to_string().parse().ok()),
        Expression::Literal(Literal::I32(number)) => vec![(*number).into()],
        Expression::Literal(Literal::U32(number)) => vec![(*number).into()],
        Expression::Literal(Literal::Bool(is_on)) => vec![(*is_on).into()],
        Expression::Constant(constant) => numbers_in(module, module.constants[*constant].init),
        Expression::Splat { size, value } => numbers_in(module, *value).repeat(*size as usize),
        Expression::Compose { components, .. } => {
            components.iter().flat_map(|&part| numbers_in(module, part)).collect()
        }
        Expression::ZeroValue(of) => match module.types[*of].inner {
            TypeInner::Vector { size, .. } => vec![0.0; size as usize],
            _ => vec![0.0],
        },
        _ => Vec::new(),
    }
}

fn comment_above(text: &str, at: usize) -> String {
    let above = text[..at].rsplit('\n').skip(1).map_while(|line| line.trim().strip_prefix("//"));
    let mut lines: Vec<_> = above.map(str::trim).collect();
    lines.reverse();
    lines.join(" ")
}

/// The words "from 0 to 8".
fn range_in(help: &str) -> Option<(f64, f64)> {
    let words: Vec<_> =
        help.split_whitespace().map(|word| word.trim_end_matches(['.', ',', ';', ')'])).collect();
    let read = |[from, low, to, high]: &[&str; 4]| {
        Some((low.parse().ok()?, high.parse().ok()?))
            .filter(|(low, high)| from.eq_ignore_ascii_case("from") && *to == "to" && low < high)
    };
    words.array_windows().find_map(read)
}
