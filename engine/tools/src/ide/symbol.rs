//! A symbol for completion, hover and go to definition: its name, signature, documentation and location.

use hotfoot_game::convert::name_of;
use hotfoot_problem::{Place, Source};
use hotfoot_script::api::Role;
use hotfoot_script::{Api, Native};
use hotfoot_world::{Blueprint, FileKey};

use crate::reference::is_read_only;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SymbolInfo {
    pub name: String,
    pub kind: SymbolKind,
    /// One line, as it would be declared.
    pub signature: String,
    /// The documentation, in Markdown. It may be empty.
    pub help: String,
    /// Where the project declares it.
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SymbolKind {
    Variable,
    Field,
    Constant,
    Function,
    Module,
    Property,
    Node,
    NodeType,
    Signal,
    File,
    /// One of the strings that a parameter or property accepts.
    Choice,
    Keyword,
}

impl SymbolInfo {
    pub(super) fn new(
        kind: SymbolKind,
        name: &str,
        signature: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self { name: name.to_owned(), kind, signature: signature.into(), help: help.into(), place: None }
    }

    /// A symbol with only a name.
    pub(super) fn plain(kind: SymbolKind, name: &str) -> Self {
        Self::new(kind, name, name, "")
    }

    pub(super) fn at(self, place: impl Into<Option<Place>>) -> Self {
        Self { place: place.into(), ..self }
    }

    pub(super) fn of_native(api: &Api, native: &Native) -> Self {
        let (kind, gives) = match native.role {
            Role::Function => (SymbolKind::Function, " -> "),
            _ => (SymbolKind::Property, ": "),
        };
        let gives = if native.returns_name.is_empty() { "" } else { gives };
        let signature = format!("{}{gives}{}", native.signature(), native.returns_name);
        let note = if is_read_only(api, native) { " Read-only." } else { "" };
        Self::new(kind, &native.name, signature, format!("{}{note}", native.help))
    }

    pub(super) fn of_key(key: &FileKey) -> Self {
        Self::new(
            SymbolKind::Property,
            key.name,
            format!("{}: {}", key.name, name_of(key.value_type)),
            key.help,
        )
    }

    pub(super) fn of_child(node: &Blueprint) -> Self {
        let script = node.script().map(|(path, _)| format!(" It runs `{path}`.")).unwrap_or_default();
        let signature = format!("{}: {}", node.name, node.node_type);
        Self::new(SymbolKind::Node, &node.name, signature, format!("{}{script}", node.node_type.help()))
            .at(node.place.clone())
    }

    pub(super) fn of_file(path: &str) -> Self {
        Self::plain(SymbolKind::File, path).at(start_of(path))
    }
}

pub(super) fn start_of(path: &str) -> Place {
    Source::new(path, "").start()
}
