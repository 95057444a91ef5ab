//! What Hotfoot knows of the library's functions, by their names.

/// Library functions that scripts do not get: they reach outside the game, or need Rhai's own scopes and values.
pub(super) const WITHHELD: [&str; 9] =
    ["sleep", "timestamp", "elapsed", "exit", "tag", "set_tag", "get$tag", "set$tag", "get_fn_metadata_list"];

/// The library functions that change their first argument.
const CHANGING: [&str; 35] = [
    "append",
    "chop",
    "clear",
    "crop",
    "dedup",
    "drain",
    "fill_with",
    "for_each",
    "insert",
    "make_lower",
    "make_upper",
    "mixin",
    "pad",
    "pop",
    "push",
    "remove",
    "replace",
    "retain",
    "reverse",
    "set",
    "set_bit",
    "set_bits",
    "shift",
    "sort",
    "sort_by",
    "sort_desc",
    "splice",
    "split",
    "take",
    "trim",
    "truncate",
    "write_ascii",
    "write_be",
    "write_le",
    "write_utf8",
];

/// The library functions that call a closure that they are given. The others only store or compare it.
const CALLING: [&str; 18] = [
    "all",
    "dedup",
    "drain",
    "filter",
    "find",
    "find_map",
    "for_each",
    "index_of",
    "map",
    "order",
    "order_by",
    "reduce",
    "reduce_rev",
    "retain",
    "some",
    "sort",
    "sort_by",
    "zip",
];

pub(crate) fn changes_first_argument(name: &str) -> bool {
    CHANGING.contains(&name)
}

pub(crate) fn takes_callback(name: &str) -> bool {
    CALLING.contains(&name)
}

/// Those of them whose closure compares two items.
pub(crate) fn takes_comparison(name: &str) -> bool {
    matches!(name, "dedup" | "order" | "order_by" | "sort" | "sort_by")
}

/// Library functions that have a direct path, because they are hot or read only a part of a large value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shortcut {
    Length,
    IsEmpty,
    Contains,
    IndexFrom,
    Get,
    Keys,
    Values,
    Extract,
    ParseBytes,
    Push,
    Pop,
    EachItem(ArrayMethod),
}

impl Shortcut {
    pub fn named(name: &str, arguments: usize) -> Option<Self> {
        Some(match (name, arguments) {
            ("len", 1) => Self::Length,
            ("is_empty", 1) => Self::IsEmpty,
            ("contains", 2) => Self::Contains,
            ("index_of", 3) => Self::IndexFrom,
            ("get", 2) => Self::Get,
            ("keys", 1) => Self::Keys,
            ("values", 1) => Self::Values,
            ("extract", 2 | 3) => Self::Extract,
            ("parse_le_int" | "parse_be_int" | "parse_le_float" | "parse_be_float", 2 | 3) => {
                Self::ParseBytes
            }
            ("push", 2) => Self::Push,
            ("pop", 1) => Self::Pop,
            _ => Self::EachItem(ArrayMethod::named(name, arguments)?),
        })
    }
}

/// The array methods that take a closure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ArrayMethod {
    Map,
    Filter,
    Retain,
    Some,
    All,
    Find,
    IndexOf,
    Reduce,
    Sort,
}

impl ArrayMethod {
    pub fn named(name: &str, arguments: usize) -> Option<Self> {
        Some(match (name, arguments) {
            ("map", 2) => Self::Map,
            ("filter", 2) => Self::Filter,
            ("retain", 2) => Self::Retain,
            ("some", 2) => Self::Some,
            ("all", 2) => Self::All,
            ("find", 2) => Self::Find,
            ("index_of", 2) => Self::IndexOf,
            ("reduce", 2 | 3) => Self::Reduce,
            ("sort" | "sort_by", 2) => Self::Sort,
            _ => return None,
        })
    }
}

/// The string functions that have a direct path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TextMethod {
    Contains,
    IndexOf,
    Split,
    StartsWith,
    /// Rhai's own collects every character of the whole string first.
    SubString,
}

impl TextMethod {
    pub fn named(name: &str, arguments: usize) -> Option<Self> {
        Some(match (name, arguments) {
            ("contains", 2) => Self::Contains,
            ("index_of", 2) => Self::IndexOf,
            ("split", 2) => Self::Split,
            ("starts_with", 2) => Self::StartsWith,
            ("sub_string", 2 | 3) => Self::SubString,
            _ => return None,
        })
    }
}
