//! Rhai's errors and type names, in Hotfoot's words.

use rhai::EvalAltResult;

/// How Rhai names a string among the arguments of a call that it cannot find.
pub(crate) const ANY_STRING: &str = "&str | ImmutableString | String";

/// The cause, and on a second line the cure.
pub const FORMAT_BY_PERCENT: &str = "`%` does not format a string\n\
    write `` `${x}` ``, with `to_fixed(x, 1)` or `to_padded(n, 2)` for a number's digits";

/// The cure for a range of floats.
pub const RANGE_HELP: &str =
    "a range is of integers: `to_int(x)` makes one of a float, as in `0..to_int(size.x)`";

/// The cause and the cure, in Hotfoot's words.
pub fn explain(error: &EvalAltResult) -> (String, Option<String>) {
    let text = match error.unwrap_inner() {
        EvalAltResult::ErrorRuntime(value, _) | EvalAltResult::ErrorTerminated(value, _)
            if value.is_string() =>
        {
            value.to_string()
        }
        EvalAltResult::ErrorRuntime(..) => "nothing caught this `throw`".to_owned(),
        EvalAltResult::ErrorFunctionNotFound(signature, _) => explain_signature(signature),
        EvalAltResult::ErrorMismatchDataType(wanted, found, _) => {
            let (wanted, found) = (plain_type(wanted), plain_type(found));
            let help = match (wanted.as_str(), found.as_str()) {
                ("int", "float") => "\n`to_int(x)` makes an integer of it",
                ("bool", _) => {
                    "\nonly `true` and `false` are conditions: compare it, as in `x != ()` or `x != 0`"
                }
                _ => "",
            };
            format!("expected {wanted}, but this is {found}{help}")
        }
        EvalAltResult::ErrorNonPureMethodCallOnConstant(name, _) => {
            format!("`{name}` would change a constant\ncopy it into a `let` first")
        }
        EvalAltResult::ErrorFor(_) => "`for` needs an array, a range or a string\n\
            to loop over a map, use `map.keys()` or `map.values()`"
            .to_owned(),
        other => {
            let text = other.to_string();
            text.strip_suffix(&format!(" ({})", other.position())).unwrap_or(&text).to_owned()
        }
    };
    match text.split_once('\n') {
        Some((cause, help)) => (cause.to_owned(), Some(help.to_owned())),
        None => (text, None),
    }
}

/// Rhai writes a failed call as `name (type, type)`.
fn explain_signature(signature: &str) -> String {
    let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
    let types: Vec<_> = types.strip_suffix(')').unwrap_or(types).split(", ").map(plain_type).collect();
    if name.starts_with(char::is_alphabetic) {
        format!("`{name}` does not take ({})", types.join(", "))
    } else if name == "%" && types[0] == "string" {
        FORMAT_BY_PERCENT.to_owned()
    } else {
        let cause = format!("`{name}` does not work on {}", types.join(" and "));
        let is_float_range = name.starts_with("..") && types.iter().any(|name| name == "float");
        if is_float_range { format!("{cause}\n{RANGE_HELP}") } else { cause }
    }
}

pub(crate) fn plain_type(rhai_name: &str) -> String {
    match rhai_name.rsplit("::").next().unwrap_or(rhai_name) {
        "DVec2" => "vec2",
        "ImmutableString" => "string",
        "i64" => "int",
        "f64" => "float",
        ANY_STRING => "string",
        "Fn" | "Closure>" => "function",
        iterator if iterator.contains("Range") || iterator == "CharsStream" => "range",
        other => other,
    }
    .to_lowercase()
}
