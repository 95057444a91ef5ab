//! The sections of a scene file, and the text edits that add, remove, move and rename them.

use std::ops::Range;
use std::rc::Rc;

use hotfoot_world::{Splice, toml_key};
use toml::de::DeTable;

use super::NodeKeys;

/// A header and the keys under it.
struct Section {
    keys: NodeKeys,
    header: Range<usize>,
    /// Whole lines without the last line break, with the comments that touch them.
    lines: Range<usize>,
}

pub(super) struct Outline<'a> {
    text: &'a str,
    root: DeTable<'a>,
    /// In text order.
    sections: Vec<Section>,
    /// The tables that dotted keys make, which have no lines of their own.
    dotted: Vec<NodeKeys>,
}

pub(super) fn header(keys: &[Rc<str>]) -> String {
    format!("[{}]", keys.iter().map(|key| toml_key(key)).collect::<Vec<_>>().join("."))
}

impl<'a> Outline<'a> {
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let root = DeTable::parse(text).map_err(|error| error.message().to_owned())?.into_inner();
        let (mut sections, mut dotted, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        let mut tables = vec![(NodeKeys::new(), &root)];
        while let Some((above, table)) = tables.pop() {
            for (key, item) in table.iter() {
                let span = item.span();
                let Some(inner) = item.get_ref().as_table().filter(|_| !text[span.clone()].starts_with('{'))
                else {
                    ends.push(span.end);
                    continue;
                };
                let keys = [&above[..], &[Rc::from(&**key.get_ref())]].concat();
                if text[span.clone()].starts_with('[') {
                    ends.push(span.end);
                    sections.push(Section { keys: keys.clone(), header: span.clone(), lines: span });
                } else if !text[line_start(text, span.start)..].trim_start().starts_with('[') {
                    dotted.push(keys.clone());
                }
                tables.push((keys, inner));
            }
        }
        sections.sort_by_key(|section| section.header.start);
        ends.sort_unstable();
        let last_line_end = |before: usize| {
            ends[..ends.partition_point(|&end| end <= before)].last().map_or(0, |&end| line_end(text, end))
        };
        let is_comment = |line: &&str| line.trim_start().starts_with('#');
        let mut next = text.len();
        for section in sections.iter_mut().rev() {
            let (start, end) = (line_start(text, section.header.start), last_line_end(next));
            let above = text[last_line_end(start).min(start)..start].split_inclusive('\n').rev();
            let below = text[end..next.max(end)].split('\n').skip(1);
            section.lines = start - above.take_while(is_comment).map(str::len).sum::<usize>()
                ..end + below.take_while(is_comment).map(|line| line.len() + 1).sum::<usize>();
            next = section.lines.start;
        }
        Ok(Self { text, root, sections, dotted })
    }

    fn table(&self, node: &[Rc<str>]) -> Option<&DeTable<'a>> {
        node.iter().try_fold(&self.root, |table, key| table.get(&**key)?.get_ref().as_table())
    }

    /// The file that this node is an instance of.
    pub fn instanced_scene(&self, node: &[Rc<str>]) -> Option<&str> {
        self.table(node)?.get("scene")?.get_ref().as_str()
    }

    fn is_inside_an_instance(&self, node: &[Rc<str>]) -> bool {
        (0..node.len()).any(|depth| self.instanced_scene(&node[..depth]).is_some())
    }

    /// Fails if the node can be neither in this file nor in one that it instances.
    pub fn require(&self, node: &[Rc<str>]) -> Result<(), String> {
        let exists = self.table(node).is_some() || self.is_inside_an_instance(node);
        if exists { Ok(()) } else { Err(no_table(node)) }
    }

    /// The names of the root's children, in file order. `None` if the root has keys, or there is no child.
    pub fn top_names(&self) -> Option<Vec<Rc<str>>> {
        let mut seen = std::collections::BTreeSet::new();
        let names = self.sections.iter().map(|section| &section.keys[0]);
        let names: Vec<_> = names.filter(|&name| seen.insert(name)).cloned().collect();
        (!names.is_empty() && names.len() == self.root.len()).then_some(names)
    }

    /// The sections of a node and of its descendants.
    fn subtree(&self, node: &[Rc<str>]) -> Result<Vec<&Section>, String> {
        if self.dotted.iter().any(|keys| keys == node) {
            return Err(format!(
                "`{}` is written with dotted keys; give it a header of its own",
                node.join(".")
            ));
        }
        let sections: Vec<_> =
            self.sections.iter().filter(|section| section.keys.starts_with(node)).collect();
        if sections.is_empty() { Err(no_table(node)) } else { Ok(sections) }
    }

    /// The lines of a subtree. Sections with only blank lines between them are one run.
    fn runs(&self, node: &[Rc<str>]) -> Result<Vec<Range<usize>>, String> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for Section { lines, .. } in self.subtree(node)? {
            match runs.last_mut().filter(|run| self.text[run.end..lines.start].trim().is_empty()) {
                Some(run) => run.end = lines.end,
                None => runs.push(lines.clone()),
            }
        }
        Ok(runs)
    }

    /// Changes the headers of a subtree, so that its root is `to`.
    pub fn rename(&self, node: &[Rc<str>], to: &[Rc<str>]) -> Result<Vec<Splice>, String> {
        let renamed = |it: &Section| (it.header.clone(), header(&[to, &it.keys[node.len()..]].concat()));
        Ok(self.subtree(node)?.into_iter().filter(|_| node != to).map(renamed).collect())
    }

    /// A subtree's text, as it would be written at `to`.
    pub fn copy(&self, node: &[Rc<str>], to: &[Rc<str>]) -> Result<String, String> {
        let mut headers = self.rename(node, to)?.into_iter().peekable();
        let mut copies = Vec::new();
        for Range { mut start, end } in self.runs(node)? {
            let mut copy = String::new();
            while let Some((span, header)) = headers.next_if(|(span, _)| span.start < end) {
                copy.extend([&self.text[start..span.start], &header]);
                start = span.end;
            }
            copies.push(copy + &self.text[start..end]);
        }
        Ok(copies.join("\n\n"))
    }

    pub fn remove(&self, node: &[Rc<str>]) -> Result<Vec<Splice>, String> {
        let (text, runs) = (self.text, self.runs(node)?);
        let with_blank_lines = |run: &Range<usize>| match text[..run.start].trim_end().len() {
            0 if text[run.end..].trim().is_empty() => 0..text.len(),
            0 => 0..line_start(text, text.len() - text[run.end..].trim_start().len()),
            before => line_end(text, before)..run.end,
        };
        let mut splices: Vec<_> = runs.iter().map(|run| (with_blank_lines(run), String::new())).collect();
        // A parent that only this node's header names would go with it.
        let parent = &node[..node.len().saturating_sub(1)];
        let is_named_here_alone = self.table(parent).is_some_and(|table| table.len() == 1)
            && self.sections.iter().all(|section| section.keys != parent);
        if is_named_here_alone && !parent.is_empty() && !self.is_inside_an_instance(parent) {
            splices[0] = (runs[0].clone(), header(parent));
        }
        Ok(splices)
    }

    /// Inserts the text of a new node `node`, before its sibling `before` or else last.
    pub fn insert(&self, node: &[Rc<str>], before: Option<&Rc<str>>, tables: &str) -> Result<Splice, String> {
        let parent = &node[..node.len() - 1];
        self.require(parent)?;
        self.require_unused(node)?;
        if let Some(sibling) = before {
            let at = self.subtree(&[parent, std::slice::from_ref(sibling)].concat())?[0].lines.start;
            return Ok((at..at, format!("{tables}\n\n")));
        }
        let last_under =
            |depth| self.sections.iter().rfind(|section| section.keys.starts_with(&parent[..depth]));
        let last = (0..=parent.len()).rev().find_map(last_under).map(|section| section.lines.end);
        Ok(match last.unwrap_or_else(|| self.text.trim_end().len()) {
            0 => (0..0, format!("{tables}\n")),
            end => (line_end(self.text, end)..line_end(self.text, end), format!("\n\n{tables}")),
        })
    }

    pub fn require_unused(&self, node: &[Rc<str>]) -> Result<(), String> {
        self.table(node).map_or(Ok(()), |_| Err(format!("there is already a `{}`", node.join("."))))
    }
}

fn no_table(node: &[Rc<str>]) -> String {
    format!("the file has no table `{}`", header(node))
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |at| at + 1)
}

fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |length| at + length)
}
