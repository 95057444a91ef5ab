//! Data files: TOML, JSON and CSV as plain values, and any other text as a string.

mod cells;
mod table;
#[cfg(test)]
mod tests;
mod translations;

use hotfoot_problem::{Problem, Source};
use hotfoot_world::{Value, read_toml};

pub use table::set_cell;
pub use translations::read_translations;

/// The largest data file, which is also the longest string of a script.
pub const MAX_DATA_BYTES: usize = 16 << 20;

/// Reads the text as its extension says. Warnings go to `warnings`.
pub fn read_data(source: &Source, warnings: &mut Vec<Problem>) -> Result<Value, Vec<Problem>> {
    match source.path().rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).as_deref() {
        Some("toml") => read_toml(source),
        Some("json") => read_json(source).map_err(|problem| vec![*problem]),
        Some("csv" | "tsv") => table::read(source, warnings).map_err(|problem| vec![*problem]),
        _ => Ok(source.text().into()),
    }
}

fn read_json(source: &Source) -> Result<Value, Box<Problem>> {
    serde_json::from_str(source.text()).map(from_json).map_err(|error| {
        let line_start: usize =
            source.text().split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = line_start + error.column().saturating_sub(1);
        let (message, place) = (error.to_string(), source.place(at..at));
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let is_comment = source.text()[place.span().start..].starts_with('/');
        let help = hotfoot_problem::confusable_at(&place)
            .or(is_comment.then(|| "JSON has no comments; TOML has".into()));
        Box::new(Problem::error(place, format!("this is not JSON: {cause}")).with_help(help))
    })
}

fn from_json(json: serde_json::Value) -> Value {
    use serde_json::Value as Json;
    match json {
        Json::Null => Value::Nothing,
        Json::Bool(bool) => bool.into(),
        Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into(), Value::Int),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => Value::List(items.into_iter().map(from_json).collect()),
        Json::Object(entries) => {
            Value::Table(entries.into_iter().map(|(key, item)| (key.into(), from_json(item))).collect())
        }
    }
}
