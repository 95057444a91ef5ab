//! Parsing the names of keys and buttons. Each has a list of words: the name that is shown, then its aliases.

pub(super) fn first_name(names: &'static str) -> &'static str {
    names.split_once(' ').map_or(names, |(first, _)| first)
}

/// Whether `written` is one of `names`, whatever its letter case, spaces, `-` and `_`.
pub(super) fn is_named(names: &str, written: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        // A lone `-` is the minus key, not a separator.
        let is_lone = name.len() == 1;
        name.bytes().filter(move |byte| is_lone || !b" -_".contains(byte)).map(|b| b.to_ascii_lowercase())
    }
    names.split(' ').any(|name| letters(name).eq(letters(written.trim())))
}

/// Declares an enum of controls together with their names.
macro_rules! named_controls {
    ($(#[$doc:meta])* $type:ident { $($variant:ident = $names:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $type { $($variant,)* }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                $crate::input::names::first_name(self.names())
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|it| $crate::input::names::is_named(it.names(), name))
            }

            fn names(self) -> &'static str {
                match self { $(Self::$variant => $names,)* }
            }
        }
    };
}
pub(super) use named_controls;
