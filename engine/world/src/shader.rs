//! A loaded shader as plain data: its complete WGSL, and its uniforms.

use std::rc::Rc;

use crate::value::with_suggestion;
use crate::{AssetKind, Color, Value, ValueType, project_path};

#[derive(Debug)]
pub struct Shader {
    pub path: Rc<str>,
    /// A hash of `source`.
    pub id: u64,
    /// The user's file, joined with the engine's own WGSL.
    pub source: String,
    /// In the file's order. Textures are among them.
    pub uniforms: Vec<Uniform>,
    pub reads_screen: bool,
    pub moves_corners: bool,
}

#[derive(Debug)]
pub struct Uniform {
    pub name: Rc<str>,
    /// The comment above it.
    pub help: String,
    /// A texture's is `Nothing`.
    pub default: Value,
    /// That of a number's slider.
    pub range: (f64, f64),
}

impl Uniform {
    pub fn value_type(&self) -> ValueType {
        ValueType::of(&self.default).unwrap_or(ValueType::Optional(&ValueType::Path))
    }

    pub fn is_texture(&self) -> bool {
        self.default == Value::Nothing
    }
}

impl Shader {
    pub const KIND: AssetKind = AssetKind("shader");
    pub const MAX_TEXTURES: usize = 4;

    pub fn uniform(&self, name: &str) -> Result<&Uniform, String> {
        self.uniforms.iter().find(|uniform| *uniform.name == *name).ok_or_else(|| {
            let names = self.uniforms.iter().map(|uniform| &uniform.name);
            with_suggestion(format!("its shader has no uniform `{name}`"), name, names)
        })
    }

    /// Whether a table suits this shader's uniforms.
    pub fn check(&self, given: &Value) -> Result<(), String> {
        read_uniforms(given)?.into_iter().try_for_each(|(name, value)| {
            self.uniform(&name)?
                .value_type()
                .coerce(value)
                .map(drop)
                .map_err(|why| format!("`{name}`: {why}"))
        })
    }
}

/// Reads what a table's values are by their form, since a scene may give them before its shader is loaded.
pub(crate) fn read_uniforms(table: &Value) -> Result<Vec<(Rc<str>, Value)>, String> {
    let read = |value: &Value| match (value, value.as_floats::<3>(), value.as_floats::<4>()) {
        (Value::Text(text), ..) if text.starts_with('#') => ValueType::Color.coerce(value.clone()),
        (Value::Text(text), ..) if text.is_empty() => Ok(Value::Nothing),
        (Value::Text(text), ..) => project_path(text).map(|path| path.as_str().into()),
        (_, Some([r, g, b]), _) => Ok(Color::new(r, g, b, 1.0).into()),
        (_, _, Some([r, g, b, a])) => Ok(Color::new(r, g, b, a).into()),
        (Value::List(_), ..) => ValueType::Vector.coerce(value.clone()),
        (Value::Table(_) | Value::Node(_), ..) => Err(format!("a uniform cannot be {}", value.describe())),
        _ => Ok(value.clone()),
    };
    let entries = table.entries().iter();
    entries
        .map(|(name, value)| Ok((name.clone(), read(value).map_err(|why| format!("`{name}`: {why}"))?)))
        .collect()
}
