//! Format-preserving edits of scene files: the smallest text change that sets one node's key. A TOML serialiser would
//! reformat the file.

use std::ops::Range;

use hotfoot_problem::Source;
use toml::de::{DeTable, DeValue};

use super::document::is_node;
use crate::Value;
use crate::literal::toml_key;
use crate::toml_reader::{TomlItem, entries, to_value};

/// A text edit: a byte range of the source, and its replacement.
pub type Splice = (Range<usize>, String);

/// The error for a value that cannot be replaced without losing comments.
pub const COMMENTS_WOULD_BE_LOST: &str = "its value has comments inside it, which would be lost";

/// A scene file's text, parsed.
pub struct SceneText<'a> {
    source: &'a Source,
    root: DeTable<'a>,
}

/// A header, or the value of a key.
struct Statement {
    span: Range<usize>,
    is_header: bool,
}

impl<'a> SceneText<'a> {
    pub fn parse(source: &'a Source) -> Result<Self, String> {
        let root = DeTable::parse(source.text()).map_err(|error| error.message().to_owned())?;
        Ok(Self { source, root: root.into_inner() })
    }

    /// Whether this file itself sets that key on the node. `node` is the path of table keys from the root.
    pub fn has(&self, node: &[&str], key: &str) -> bool {
        let (table, _, depth) = self.deepest_table(node);
        depth == node.len() && table.get(key).is_some()
    }

    /// Returns the edits that set the key, in text order. `short` is as for [`Value::to_toml`], but a float that is
    /// written with a point keeps it.
    pub fn set(&self, node: &[&str], key: &str, value: &Value, short: bool) -> Result<Vec<Splice>, String> {
        let (table, item, depth) = self.deepest_table(node);
        let line = format!("{} = {}", toml_key(key), value.to_toml(short));
        let header = item.map(TomlItem::span).filter(|span| self.is_header(span));
        let (at, text) = match table.get(key) {
            _ if depth < node.len() => self.new_table(table, header, node, &line),
            Some(old) if is_node(self.source, old) && !matches!(value, Value::Table(_)) => {
                return Err(format!("`{key}` is a child's name there"));
            }
            Some(old) => {
                let mut splices = Vec::new();
                return self.replace(old, value, short, &mut splices).map(|()| splices);
            }
            None => match (self.after_last_key(table, &line), header) {
                (Some(insertion), _) => insertion,
                (None, Some(header)) => {
                    (self.line_end(header.end), format!("\n{}{line}", self.line_before(header.start)))
                }
                (None, None) if node.is_empty() => self.first_key(&line),
                (None, None) => self.new_table(table, None, node, &line),
            },
        };
        Ok(vec![(at..at, text)])
    }

    /// Returns the deepest table on a node's path that exists in the file, with its item and its depth.
    fn deepest_table(&self, node: &[&str]) -> (&DeTable<'a>, Option<&TomlItem<'a>>, usize) {
        let mut found = (&self.root, None, 0);
        for &key in node {
            let Some(item) = found.0.get(key).filter(|item| is_node(self.source, item)) else { break };
            let DeValue::Table(table) = item.get_ref() else { break };
            found = (table, Some(item), found.2 + 1);
        }
        found
    }

    /// Recurses into lists and inline tables of the same shape, to preserve their layout and comments.
    fn replace(
        &self,
        old: &TomlItem,
        new: &Value,
        short: bool,
        splices: &mut Vec<Splice>,
    ) -> Result<(), String> {
        let written = &self.source.text()[old.span()];
        match (old.get_ref(), new) {
            (DeValue::Array(_), Value::Vector(vector)) => {
                self.replace(old, &Value::list(vector.to_array()), true, splices)
            }
            (DeValue::Array(olds), Value::List(news)) if olds.len() == news.len() => {
                olds.iter().zip(&**news).try_for_each(|(old, new)| self.replace(old, new, short, splices))
            }
            (DeValue::Table(olds), Value::Table(news))
                if olds.len() == news.len() && news.iter().all(|(key, _)| olds.get(&**key).is_some()) =>
            {
                entries(olds).iter().try_for_each(|old| {
                    let mut news = news.iter().filter(|(key, _)| **key == *old.key);
                    news.try_for_each(|(_, new)| self.replace(old.item, new, short, splices))
                })
            }
            (parsed, _) if to_value(parsed).is_ok_and(|old| represents(&old, new, short)) => Ok(()),
            _ if written.matches('#').count() > self.hash_signs_in_strings(old) => {
                Err(COMMENTS_WOULD_BE_LOST.to_owned())
            }
            // A table made by dotted keys or a header has no braces to replace.
            (DeValue::Table(_), _) if !written.starts_with('{') => {
                Err(format!("`{written}` is written with dotted keys, which cannot take other entries"))
            }
            (parsed, _) => {
                splices.push((old.span(), new.to_toml(short && !parsed.is_float())));
                Ok(())
            }
        }
    }

    fn hash_signs_in_strings(&self, item: &TomlItem) -> usize {
        match item.get_ref() {
            DeValue::Array(items) => items.iter().map(|item| self.hash_signs_in_strings(item)).sum(),
            DeValue::Table(table) => table.iter().map(|(_, item)| self.hash_signs_in_strings(item)).sum(),
            _ => self.source.text()[item.span()].matches('#').count(),
        }
    }

    /// Inserts a line after the table's last key, copying that key's indent and dotted prefix.
    fn after_last_key(&self, table: &DeTable, line: &str) -> Option<(usize, String)> {
        let keys = table.iter().map(|(key, _)| key.span().start);
        let key = keys.filter(|&key| !self.line_before(key).trim_start().starts_with('[')).max()?;
        let value = self.statements(&self.root).into_iter().find(|statement| statement.span.start > key)?;
        Some((self.line_end(value.span.end), format!("\n{}{line}", self.line_before(key))))
    }

    /// Inserts the root table's first key. It goes below a leading comment if a blank line follows that.
    fn first_key(&self, line: &str) -> (usize, String) {
        let text = self.source.text();
        let is_comment = |line: &&str| line.trim_start().starts_with('#');
        let comment: usize = text.split_inclusive('\n').take_while(is_comment).map(str::len).sum();
        match text[comment..].lines().next() {
            Some(next) if next.trim().is_empty() => (comment, format!("{line}\n")),
            Some(_) => (0, format!("{line}\n\n")),
            None => (0, format!("{line}\n")),
        }
    }

    /// Inserts a new header after the last section that mentions `table`, the node's nearest ancestor in the file.
    fn new_table(
        &self,
        table: &DeTable,
        header: Option<Range<usize>>,
        node: &[&str],
        line: &str,
    ) -> (usize, String) {
        let own = self.statements(table).pop().map(|last| last.span).or(header).map_or(0, |span| span.start);
        let all = self.statements(&self.root).into_iter();
        let last = all.take_while(|next| next.span.start <= own || !next.is_header).last();
        let keys: Vec<_> = node.iter().map(|key| toml_key(key)).collect();
        (last.map_or(0, |last| self.line_end(last.span.end)), format!("\n\n[{}]\n{line}", keys.join(".")))
    }

    /// Returns the statements of a table and its descendants, in text order.
    fn statements(&self, table: &DeTable) -> Vec<Statement> {
        let (mut statements, mut tables) = (Vec::new(), vec![table]);
        while let Some(table) = tables.pop() {
            for (_, item) in table.iter() {
                let node = item.get_ref().as_table().filter(|_| is_node(self.source, item));
                if node.is_none() || self.is_header(&item.span()) {
                    statements.push(Statement { span: item.span(), is_header: node.is_some() });
                }
                tables.extend(node);
            }
        }
        statements.sort_by_key(|statement| statement.span.start);
        statements
    }

    /// The span of a table that has no header of its own is that of its key.
    fn is_header(&self, span: &Range<usize>) -> bool {
        self.source.text()[span.clone()].starts_with('[')
    }

    fn line_before(&self, at: usize) -> &str {
        self.source.text()[..at].rsplit('\n').next().unwrap_or_default()
    }

    fn line_end(&self, at: usize) -> usize {
        let text = self.source.text();
        text[at..].find('\n').map_or(text.len(), |length| at + length)
    }
}

/// Whether the value in the file already represents `value`.
fn represents(written: &Value, value: &Value, short: bool) -> bool {
    match (written, value) {
        (Value::Int(_), Value::Float(number)) => short && written.as_float() == Some(*number),
        (Value::Text(text), Value::Color(color)) => text.parse() == Ok(*color),
        _ => written == value,
    }
}
