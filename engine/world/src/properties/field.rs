/// A property that is one field of a type's data, with the check that a value must pass, if there is one. The
/// field is reached by `get_mut`, or by `change` if collision must hear of it.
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
