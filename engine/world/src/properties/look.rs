//! The properties of blending and shading, which all nodes have.

use crate::{Blend, Color, Property, Shader, SpriteSheet, Value, ValueType, check};

pub(super) static PROPERTIES: &[Property] = &[
    Property::other(
        "blend",
        "How it is laid over what is behind it. Until set, as its parent.",
        ValueType::Choice(Blend::NAMES),
        |tree, id| Blend::NAMES[tree.inherited_look(id, |look| look.blend).unwrap_or_default() as usize].into(),
        Some(|tree, id, name| {
            let blend = Blend::ALL[check::choice(&name, Blend::NAMES)?];
            tree.edit_look(id, |look| look.blend = Some(blend));
            Ok(())
        }),
    )
    .with_reset(|tree, id| tree.edit_look(id, |look| look.blend = None)),
    Property::other(
        "flash",
        "A colour that it and its children are mixed toward, as far as that colour's alpha says.",
        ValueType::Color,
        |tree, id| tree.look(id).and_then(|look| look.flash).unwrap_or(Color::new(1.0, 1.0, 1.0, 0.0)).into(),
        Some(|tree, id, color| {
            tree.edit_look(id, |look| look.flash = color.as_color());
            Ok(())
        }),
    ),
    Property::bool(
        "unlit",
        "Whether lights and the ambient colour leave it alone. Until set, as its parent.",
        |tree, id| tree.inherited_look(id, |look| look.is_unlit).unwrap_or(false),
        Some(|tree, id, is_unlit| {
            tree.edit_look(id, |look| look.is_unlit = Some(is_unlit));
            Ok(())
        }),
    )
    .with_reset(|tree, id| tree.edit_look(id, |look| look.is_unlit = None)),
    Property::other(
        "shader",
        "The WGSL file that it and its children are drawn with.",
        ValueType::Optional(&ValueType::Path),
        |tree, id| tree.look(id).and_then(|look| look.shader.clone()).into(),
        Some(|tree, id, path| {
            tree.edit_look(id, |look| look.shader = path.as_text().cloned());
            Ok(())
        }),
    )
    .loading(Shader::KIND),
    Property::other(
        "uniforms",
        "The values of its shader's variables, by name. Until set, each is as on its parent, or as in the shader's file.",
        ValueType::Table,
        |tree, id| Value::Table(tree.uniforms(id).into()),
        Some(|tree, id, table| tree.set_uniforms(id, &table)),
    )
    .loading_inside(SpriteSheet::KIND)
    .with_reset(|tree, id| tree.edit_look(id, |look| look.uniforms.clear())),
];
