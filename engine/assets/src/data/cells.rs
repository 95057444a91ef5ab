//! The type of a CSV cell: by what is written in it, and by the rest of its column.

use hotfoot_world::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    pub fn symbol(self) -> char {
        if self == Self::Comma { ',' } else { '.' }
    }

    /// Whether the cell is a number that has this mark.
    pub fn is_in(self, cell: &str) -> bool {
        cell.contains(self.symbol()) && matches!(Cell::read(cell, self), Cell::Float(_))
    }
}

pub(super) enum Cell<'a> {
    Empty,
    Int(i64),
    Float(f64),
    Bool(bool, &'a str),
    /// A number as a spreadsheet shows it, such as `1,234`, `50%` or `$5`, which could mean more than one thing.
    Formatted(&'a str),
    Text(&'a str),
}

impl<'a> Cell<'a> {
    pub fn read(text: &'a str, mark: DecimalMark) -> Self {
        let plain = text.replace('−', "-");
        let digits = plain.strip_prefix(['-', '+']).unwrap_or(&plain);
        let is_in_number =
            |char: char| char.is_ascii_digit() || char == mark.symbol() || "eE+-".contains(char);
        // A code such as `007` is a name.
        let is_code = matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]);
        let may_be_number = !is_code && digits.chars().all(is_in_number);
        let float = || plain.replace(',', ".").parse().ok().filter(|float: &f64| float.is_finite());
        let is_decoration = |char: char| char.is_whitespace() || ",.'’%$€£¥()".contains(char);
        match text {
            "" => Self::Empty,
            _ if may_be_number && let Ok(int) = plain.parse() => Self::Int(int),
            // An integer that is too long would lose digits.
            _ if may_be_number && digits.bytes().all(|byte| byte.is_ascii_digit()) => Self::Text(text),
            _ if may_be_number && let Some(float) = float() => Self::Float(float),
            _ if text.eq_ignore_ascii_case("true") => Self::Bool(true, text),
            _ if text.eq_ignore_ascii_case("false") => Self::Bool(false, text),
            _ if !is_code
                && digits.contains(|char: char| char.is_ascii_digit())
                && digits.chars().all(|char| {
                    char.is_ascii_digit()
                        || char == '-' && !digits.starts_with(|first: char| first.is_ascii_digit())
                        || is_decoration(char)
                }) =>
            {
                Self::Formatted(text)
            }
            _ => Self::Text(text),
        }
    }
}

/// Spreadsheets save `2.0` as `2`, so a column with any fraction is of floats. An empty cell is `""` in a column that
/// has text, and else nothing. Among text, `true` is text too.
pub(super) fn settle_column(cells: Vec<Cell>) -> impl Iterator<Item = Value> {
    let has_float = cells.iter().any(|cell| matches!(cell, Cell::Float(_)));
    let has_text = cells.iter().any(|cell| matches!(cell, Cell::Text(_) | Cell::Formatted(_)));
    cells.into_iter().map(move |cell| match cell {
        Cell::Empty if has_text => "".into(),
        Cell::Empty => Value::Nothing,
        Cell::Int(int) if has_float => Value::Float(int as f64),
        Cell::Int(int) => Value::Int(int),
        Cell::Float(float) => Value::Float(float),
        Cell::Bool(bool, _) if !has_text => bool.into(),
        Cell::Bool(_, text) | Cell::Formatted(text) | Cell::Text(text) => text.into(),
    })
}
