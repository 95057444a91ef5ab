//! A CSV file as a list of tables, one for each row, by the names in its header.

use std::collections::BTreeSet;
use std::rc::Rc;

use csv::{ReaderBuilder, StringRecord, Trim};
use hotfoot_problem::{Place, Problem, Source};
use hotfoot_world::{Splice, Value};

use super::cells::{Cell, DecimalMark, settle_column};

/// Of those that split the header into the most names, the last is taken.
const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
/// Rows times columns. Short rows are filled up, so the size of the file is no limit.
const MAX_CELLS: usize = 1 << 22;

/// The cells of a CSV file as text. No row is empty, and each cell with text in it is under a name.
pub(super) struct Sheet {
    pub header: StringRecord,
    pub rows: Vec<StringRecord>,
    separator: u8,
}

/// The first line of a row.
pub(super) fn place_of(source: &Source, row: &StringRecord) -> Place {
    let start = row.position().map_or(0, |position| position.byte() as usize);
    let line = source.text()[start..].trim_start_matches('\n');
    let start = source.text().len() - line.len();
    source.place(start..start + line.find('\n').unwrap_or(line.len()))
}

pub(super) fn row_error(source: &Source, row: &StringRecord, cause: String, help: &str) -> Box<Problem> {
    Box::new(Problem::error(place_of(source, row), cause).with_help(help.to_owned()))
}

/// `None` if the file has no header.
pub(super) fn read_sheet(source: &Source) -> Result<Option<Sheet>, Box<Problem>> {
    let separator = separator_of(source.text());
    let mut rows = rows(source.text(), separator);
    let Some(header) = rows.next() else { return Ok(None) };
    let error = |row, cause, help| row_error(source, row, cause, help);
    let mut seen = BTreeSet::new();
    if let Some(name) = header.iter().find(|&name| !name.is_empty() && !seen.insert(name)) {
        return Err(error(
            &header,
            format!("two columns have the name `{name}`"),
            "the first row names the columns",
        ));
    }
    let rows: Vec<_> = rows.take(MAX_CELLS / header.len() + 1).collect();
    if rows.len() * header.len() > MAX_CELLS {
        return Err(error(&header, format!("a table may have {MAX_CELLS} cells at most"), "split the file"));
    }
    if let Some(last) = rows.last().filter(|last| is_left_open(source.text(), last)) {
        return Err(error(
            last,
            "a quote in this row is never closed".into(),
            "a quote inside a quoted cell is written twice",
        ));
    }
    for row in &rows {
        let is_unnamed = |&(column, cell): &(usize, &str)| {
            !cell.is_empty() && header.get(column).is_none_or(str::is_empty)
        };
        if let Some((column, cell)) = row.iter().enumerate().find(is_unnamed) {
            let cause = format!("`{cell}` is in column {}, which the header gives no name", column + 1);
            let help = "the first row names the columns, with no title above it, and a cell with the separator in it needs quotes";
            return Err(error(row, cause, help));
        }
    }
    Ok(Some(Sheet { header, rows, separator }))
}

pub(super) fn read(source: &Source, warnings: &mut Vec<Problem>) -> Result<Value, Box<Problem>> {
    let Some(Sheet { header, rows, separator }) = read_sheet(source)? else {
        return Ok(Value::list::<Value>([]));
    };
    let mark = decimal_mark(&rows, separator);
    let mut columns = Vec::new();
    for (index, name) in header.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
        let text = |row: usize| rows[row].get(index).unwrap_or_default();
        let cells: Vec<_> = (0..rows.len()).map(|row| Cell::read(text(row), mark)).collect();
        let is_of_numbers = !cells.iter().any(|cell| matches!(cell, Cell::Text(_) | Cell::Bool(..)));
        if let Some(row) = cells.iter().position(|cell| is_of_numbers && matches!(cell, Cell::Formatted(_))) {
            let cause = format!("`{}` under `{name}` is read as text, as it is no plain number", text(row));
            let help = format!(
                "write it as `1234{}5`, with no thousands separator, unit or currency",
                mark.symbol()
            );
            warnings.push(Problem {
                severity: hotfoot_problem::Severity::Warning,
                ..*row_error(source, &rows[row], cause, &help)
            });
        }
        columns.push((Rc::<str>::from(name), settle_column(cells)));
    }
    let row = |_| {
        columns.iter_mut().map(|(name, cells)| (name.clone(), cells.next().unwrap_or_default())).collect()
    };
    Ok(Value::list((0..rows.len()).map(row).map(Value::Table)))
}

fn decimal_mark(rows: &[StringRecord], separator: u8) -> DecimalMark {
    let has_comma = separator != b',' && rows.iter().flatten().any(|cell| DecimalMark::Comma.is_in(cell));
    if has_comma { DecimalMark::Comma } else { DecimalMark::Point }
}

/// The text edit that sets a cell, in the file's own notation. `None` if there is no such row or column.
pub fn set_cell(source: &Source, row: usize, column: &str, value: &Value) -> Option<Splice> {
    let Sheet { header, rows, separator } = read_sheet(source).ok()??;
    let (text, mark, separator) = (source.text(), decimal_mark(&rows, separator), char::from(separator));
    let cell_end = |start: usize| {
        let (may_be_quoted, mut is_in_quotes) = (text[start..].starts_with('"'), false);
        let is_end = |char| {
            is_in_quotes ^= may_be_quoted && char == '"';
            !is_in_quotes && (char == separator || char == '\n')
        };
        text[start..].find(is_end).map_or(text.len(), |length| start + length)
    };
    let (mut start, mut padding) = (place_of(source, rows.get(row)?).span().start, String::new());
    for _ in 0..header.iter().position(|name| name == column)? {
        start = cell_end(start);
        if text[start..].starts_with(separator) { start += 1 } else { padding.push(separator) }
    }
    let old = &text[start..cell_end(start)];
    let new = match value {
        Value::Text(new) if old.starts_with('"') || new.contains([separator, '"', '\n']) => {
            return Some((start..start + old.len(), format!("{padding}\"{}\"", new.replace('"', "\"\""))));
        }
        Value::Text(new) => new.to_string(),
        other => other.to_string().replace('.', &mark.symbol().to_string()),
    };
    start += old.len() - old.trim_start().len();
    Some((start..start + old.trim().len(), padding + &new))
}

/// Without the empty ones, and without the line on which Excel can be told the separator.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(Trim::All).delimiter(separator);
    // Reading from memory, with rows of any length, cannot fail.
    let rows = reader.from_reader(text.as_bytes()).into_records().flatten();
    let names_separator = text.starts_with("sep=");
    rows.skip(usize::from(names_separator)).filter(|row| row.iter().any(|cell| !cell.is_empty()))
}

fn separator_of(text: &str) -> u8 {
    if let [b's', b'e', b'p', b'=', separator, b'\n', ..] = *text.as_bytes()
        && separator.is_ascii()
    {
        return separator;
    }
    let is_filled =
        |line: &&str| line.bytes().any(|byte| !SEPARATORS.contains(&byte) && !b" \"\n".contains(&byte));
    let blank: usize = text.split_inclusive('\n').take_while(|line| !is_filled(line)).map(str::len).sum();
    let columns = |&separator: &u8| rows(&text[blank..], separator).next().map_or(0, |header| header.len());
    SEPARATORS.into_iter().filter(|separator| columns(separator) > 1).max_by_key(columns).unwrap_or(b',')
}

/// The reader takes all the rest of the file into such a cell, without a word.
fn is_left_open(text: &str, last: &StringRecord) -> bool {
    let written = &text[last.position().map_or(0, |position| position.byte() as usize)..];
    last.iter().any(|cell| cell.contains('\n')) && written.matches('"').count() % 2 == 1
}
