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
