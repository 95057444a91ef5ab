//! Macros that declare a property which is one field of a control.

macro_rules! flag {
    ($name:literal, $($field:ident).+, $help:literal) => {
        Property::bool(
            $name,
            $help,
            |tree, id| tree.control(id).$($field).+,
            Some(|tree, id, value| {
                tree.control_to_set(id, const { $crate::theme::theme_key($name) }).$($field).+ = value;
                Ok(())
            }),
        )
    };
}

macro_rules! number {
    ($name:literal, $($field:ident).+, $check:expr, $help:literal) => {
        Property::float(
            $name,
            $help,
            |tree, id| tree.control(id).$($field).+,
            Some(|tree, id, value| {
                tree.control_to_set(id, const { $crate::theme::theme_key($name) }).$($field).+ = $check(value)?;
                Ok(())
            }),
        )
    };
}

macro_rules! colour {
    ($name:literal, $($field:ident).+, $help:literal) => {
        Property::other(
            $name,
            $help,
            ValueType::Color,
            |tree, id| tree.control(id).$($field).+.into(),
            Some(|tree, id, value| {
                if let Value::Color(colour) = value {
                    tree.control_to_set(id, const { $crate::theme::theme_key($name) }).$($field).+ = colour;
                }
                Ok(())
            }),
        )
    };
}

/// Declares an enum property. Where two names have the same value, it reads back as the first.
macro_rules! choice {
    ($name:literal, $field:ident$([$axis:literal])?, $help:literal, $($word:literal => $meaning:expr),+) => {
        Property::other(
            $name,
            $help,
            ValueType::Choice(&[$($word),+]),
            |tree, id| {
                let now = tree.control(id).$field$([$axis])?;
                [$(($word, $meaning)),+].into_iter().find(|known| known.1 == now).map(|known| known.0).into()
            },
            Some(|tree, id, word| {
                tree.control_to_set(id, const { $crate::theme::theme_key($name) }).$field$([$axis])? = [$($meaning),+][check::choice(&word, &[$($word),+])?];
                Ok(())
            }),
        )
    };
}

macro_rules! image {
    ($name:literal, $field:ident, $help:literal) => {
        Property::other(
            $name,
            $help,
            ValueType::Optional(&ValueType::Path),
            |tree, id| tree.control(id).skin.$field.clone().into(),
            Some(|tree, id, path| {
                tree.control_to_set(id, const { $crate::theme::theme_key($name) }).skin.$field =
                    path.as_text().cloned();
                Ok(())
            }),
        )
        .loading($crate::SpriteSheet::KIND)
    };
}

pub(super) use {choice, colour, flag, image, number};
