//! The `field!` macro, which declares a simple property.

/// Declares a property that is backed by one field of a type's data, with an optional validator. The field is written
/// through `get_mut`, or through `change` if physics must be notified.
macro_rules! field {
    ($kind:ident, $name:literal, $help:literal, $write:ident::<$type:ty>.$($field:ident).+ $(, $check:expr)? $(,)?) => {
        $crate::Property::$kind(
            $name,
            $help,
            |tree, id| tree.get::<$type>(id).$($field).+,
            Some(|tree, id, value| {
                $(let value = $check(value)?;)?
                tree.$write::<$type>(id).$($field).+ = value;
                Ok(())
            }),
        )
    };
}
pub(super) use field;

/// The same for a field that is no number, vector or flag: an `image`, a `color`, or a list of `colors` or `sizes`.
macro_rules! other_field {
    (image, $name:literal, $help:literal, $type:ident.$field:ident) => {
        $crate::properties::field::other_field!(
            $name,
            $help,
            $type.$field,
            $crate::ValueType::Optional(&$crate::ValueType::Path),
            |path| path.into(),
            |path| path.as_text().cloned()
        )
        .loading($crate::SpriteSheet::KIND)
    };
    (color, $name:literal, $help:literal, $type:ident.$field:ident) => {
        $crate::properties::field::other_field!(
            $name,
            $help,
            $type.$field,
            $crate::ValueType::Color,
            |color| color.into(),
            |color| color.as_color().unwrap_or($crate::Color::WHITE)
        )
    };
    (colors, $name:literal, $help:literal, $type:ident.$field:ident) => {
        $crate::properties::field::other_field!(
            $name,
            $help,
            $type.$field,
            $crate::ValueType::List(&$crate::ValueType::Color),
            |ramp| $crate::Value::list(ramp.iter().copied()),
            |list| list.items().iter().filter_map($crate::Value::as_color).collect()
        )
    };
    (sizes, $name:literal, $help:literal, $type:ident.$field:ident) => {
        $crate::properties::field::other_field!(
            $name,
            $help,
            $type.$field,
            $crate::ValueType::List(&$crate::ValueType::Float),
            |ramp| $crate::Value::list(ramp.iter().copied()),
            |list| list
                .items()
                .iter()
                .filter_map($crate::Value::as_float)
                .map($crate::check::not_negative)
                .collect::<Result<_, _>>()?
        )
    };
    ($name:literal, $help:literal, $type:ident.$field:ident, $value_type:expr, |$held:ident| $read:expr, |$given:ident| $write:expr) => {
        $crate::Property::other(
            $name,
            $help,
            $value_type,
            |tree, id| {
                let $held = Clone::clone(&tree.get::<$type>(id).$field);
                $read
            },
            Some(|tree, id, $given| {
                tree.get_mut::<$type>(id).$field = $write;
                Ok(())
            }),
        )
    };
}
pub(super) use other_field;
