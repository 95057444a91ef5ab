//! Errors are Rhai's own, so `try` and `catch` treat the engine's like any other.

use std::any::Any;

use rhai::{EvalAltResult, Position};

pub type Error = Box<EvalAltResult>;
pub type Result<T> = std::result::Result<T, Error>;

/// An error whose report ends with a cure.
pub fn error_with_help(cause: impl AsRef<str>, help: impl Into<Option<String>>) -> Error {
    match help.into() {
        Some(help) => format!("{}\n{help}", cause.as_ref()).into(),
        None => cause.into(),
    }
}

/// A problem that has its own place, such as a fault in a scene file, as an error that `try` does not catch.
pub fn error_from_problem(problem: hotfoot_problem::Problem) -> Error {
    EvalAltResult::ErrorTerminated(rhai::Dynamic::from(problem), Position::NONE).into()
}

/// Gives the error a position unless it has one.
#[cold]
pub(crate) fn at(mut error: Error, position: Position) -> Error {
    if error.position().is_none() {
        error.set_position(position);
    }
    error
}

/// An error that `try` does not catch.
#[cold]
pub fn fatal(message: impl Into<String>) -> Error {
    EvalAltResult::ErrorTerminated(message.into().into(), Position::NONE).into()
}

#[cold]
pub(crate) fn from_panic(panic: Box<dyn Any + Send>) -> Error {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    fatal(format!("Hotfoot itself failed here: {}", text.unwrap_or("no cause was given")))
}

/// The cause and the cure, in Hotfoot's words.
pub fn explain(error: &EvalAltResult) -> (String, Option<String>) {
    let text = match error.unwrap_inner() {
        EvalAltResult::ErrorRuntime(value, _) | EvalAltResult::ErrorTerminated(value, _)
            if value.is_string() =>
        {
            value.to_string()
        }
        EvalAltResult::ErrorRuntime(value, _) if crate::operate::check_as_text(value).is_err() => {
            "nothing caught this `throw`".to_owned()
        }
        EvalAltResult::ErrorRuntime(value, _) => format!("nothing caught this `throw`: {value:?}"),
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
    } else {
        format!("`{name}` does not work on {}", types.join(" and "))
    }
}

pub(crate) fn plain_type(rhai_name: &str) -> String {
    match rhai_name.rsplit("::").next().unwrap_or(rhai_name) {
        "DVec2" => "vec2",
        "ImmutableString" => "string",
        "i64" => "int",
        "f64" => "float",
        "&str | ImmutableString | String" => "string",
        "Fn" | "Closure>" => "function",
        other => other,
    }
    .to_lowercase()
}
