//! Edits that name nodes and keys rather than offsets, so that they also apply to a file that has changed meanwhile.

use std::rc::Rc;

use hotfoot_assets::decode_text;
use hotfoot_problem::Source;
use hotfoot_world::{SceneText, Splice, Value};

use super::data_text::{ValueKey, set_item};
use super::outline::Outline;
use crate::inspect::FileRewrite;

/// The keys of a node's table, from the file's root.
pub type NodeKeys = Vec<Rc<str>>;

#[derive(Clone, Debug)]
pub enum FileEdit {
    /// `short` is as for [`SceneText::set`].
    Set {
        node: NodeKeys,
        key: Rc<str>,
        value: Value,
        short: bool,
    },
    /// `tables` is the node's text, with its full headers.
    Insert {
        node: NodeKeys,
        before: Option<Rc<str>>,
        tables: String,
    },
    Remove(NodeKeys),
    Rename {
        node: NodeKeys,
        to: NodeKeys,
    },
    Move {
        node: NodeKeys,
        to: NodeKeys,
        before: Option<Rc<str>>,
    },
    /// Sets one value of a data file.
    SetItem {
        at: Vec<ValueKey>,
        value: Value,
    },
}

/// What one undo takes back.
#[derive(Clone, Debug)]
pub struct Change {
    pub path: Rc<str>,
    pub edits: Vec<FileEdit>,
}

impl Change {
    /// The file's new contents.
    pub(super) fn apply(&self, old: &[u8]) -> Result<Vec<u8>, String> {
        self.edits.iter().try_fold(old.to_vec(), |contents, edit| edit.apply(&self.path, &contents))
    }
}

impl FileEdit {
    /// The node that it adds, renames or moves, by its keys afterwards.
    pub fn new_node(&self) -> Option<&NodeKeys> {
        match self {
            Self::Insert { node, .. } | Self::Rename { to: node, .. } | Self::Move { to: node, .. } => {
                Some(node)
            }
            Self::Set { .. } | Self::Remove(_) | Self::SetItem { .. } => None,
        }
    }

    fn apply(&self, path: &str, old: &[u8]) -> Result<Vec<u8>, String> {
        let source = decode_text(path, old)?;
        let new = FileRewrite::new(source.clone(), self.splices(&source)?).apply(old)?;
        let Self::Move { node, to, before } = self else { return Ok(new) };
        let tables = Outline::parse(source.text())?.copy(node, to)?;
        Self::Insert { node: to.clone(), before: before.clone(), tables }.apply(path, &new)
    }

    /// Of a move, these only take the node out.
    pub(crate) fn splices(&self, source: &Source) -> Result<Vec<Splice>, String> {
        let outline = || Outline::parse(source.text());
        match self {
            Self::Set { node, key, value, short } => {
                outline()?.require(node)?;
                SceneText::parse(source)?.set(
                    &Vec::from_iter(node.iter().map(|key| &**key)),
                    key,
                    value,
                    *short,
                )
            }
            Self::Insert { node, before, tables } => {
                Ok(vec![outline()?.insert(node, before.as_ref(), tables)?])
            }
            Self::Remove(node) | Self::Move { node, .. } => outline()?.remove(node),
            Self::Rename { node, to } => {
                let outline = outline()?;
                outline.require_unused(to)?;
                outline.rename(node, to)
            }
            Self::SetItem { at, value } => Ok(vec![set_item(source, at, value)?]),
        }
    }
}
