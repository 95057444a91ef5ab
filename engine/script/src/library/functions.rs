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

macro_rules! builtins {
    ($($variant:ident = $names:pat,)*) => {
        /// The library functions that Hotfoot does itself, for some or all of the types that they take.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Builtin {
            $($variant,)*
        }

        impl Builtin {
            pub(crate) fn named(name: &str) -> Option<Self> {
                match name {
                    $($names => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

builtins! {
    All = "all",
    Append = "append",
    Chop = "chop",
    Clear = "clear",
    Contains = "contains",
    Dedup = "dedup",
    Drain = "drain",
    EndsWith = "ends_with",
    Extract = "extract",
    FillWith = "fill_with",
    Filter = "filter",
    Find = "find",
    FindMap = "find_map",
    ForEach = "for_each",
    Get = "get",
    IndexOf = "index_of",
    Insert = "insert",
    IsEmpty = "is_empty",
    Keys = "keys",
    Len = "len",
    Map = "map",
    Mixin = "mixin",
    OrderDesc = "order_desc",
    Pad = "pad",
    ParseFloat = "parse_float",
    ParseInt = "parse_int",
    Pop = "pop",
    Push = "push",
    Range = "range",
    Reduce = "reduce",
    ReduceRev = "reduce_rev",
    Remove = "remove",
    Replace = "replace",
    Retain = "retain",
    Reverse = "reverse",
    Set = "set",
    Shift = "shift",
    SortDesc = "sort_desc",
    Splice = "splice",
    Split = "split",
    StartsWith = "starts_with",
    SubString = "sub_string",
    Take = "take",
    ToChars = "to_chars",
    ToDebug = "to_debug",
    ToJson = "to_json",
    ToLower = "to_lower",
    ToString = "to_string",
    ToUpper = "to_upper",
    Truncate = "truncate",
    Values = "values",
    Zip = "zip",
    Any = "some",
    Order = "order" | "order_by",
    Sort = "sort" | "sort_by",
    ParseBytes = "parse_le_int" | "parse_be_int" | "parse_le_float" | "parse_be_float",
}
