//! The context of one editor request, and the name site that it resolves to.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use hotfoot_game::project::tokens::{is_in_word, is_number};
use hotfoot_game::project::{FileKind, Project, is_test};
use hotfoot_script::{Api, Vm};

use super::outline::Outline;
use super::{Entry, EntryKind};
use crate::infer::nodes::Nodes;
use crate::infer::survey::Survey;

/// How many expressions one request may infer. Names that are defined by each other would otherwise never end.
const STEPS: usize = 4000;

/// A cache of outlines by path. Each is valid until its text changes.
pub(super) type Outlines = BTreeMap<String, Rc<Outline>>;

#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub offset: usize,
    /// Whether this is a completion request, where the name may still be empty.
    pub is_typing: bool,
}

pub(super) struct Lookup<'a> {
    pub api: &'a Api,
    vm: &'a Vm,
    pub project: &'a mut Project,
    outlines: &'a mut Outlines,
    /// A cache of the type of `this`, by script.
    owners: BTreeMap<String, Rc<Nodes>>,
    /// A cache of the type of `scene`, by script or by the scene that a test has loaded.
    pub scenes: BTreeMap<String, Rc<Nodes>>,
    pub steps_left: usize,
    /// The current recursion depth of inference.
    pub depth: usize,
}

impl<'a> Lookup<'a> {
    pub fn new(vm: &'a Vm, project: &'a mut Project, outlines: &'a mut Outlines) -> Self {
        Self {
            api: vm.api(),
            vm,
            project,
            outlines,
            owners: BTreeMap::new(),
            scenes: BTreeMap::new(),
            steps_left: STEPS,
            depth: 0,
        }
    }

    pub fn outline(&mut self, path: &str) -> Option<Rc<Outline>> {
        let source = self.project.text(path).ok().filter(|_| FileKind::of(path) == Some(FileKind::Script))?;
        if self.outlines.get(path).is_none_or(|outline| outline.source != source) {
            self.outlines.insert(path.to_owned(), Rc::new(Outline::new(source)));
        }
        self.outlines.get(path).cloned()
    }

    /// Every script that a node could have, which leaves out tests.
    pub fn all_scripts(&mut self) -> Vec<Rc<Outline>> {
        let mut paths = self.project.files.list("");
        paths.retain(|path| FileKind::of(path) == Some(FileKind::Script) && !is_test(path));
        paths.iter().filter_map(|path| self.outline(path)).collect()
    }

    pub fn scripts_of(&mut self, nodes: &Nodes) -> Vec<Rc<Outline>> {
        if nodes.has_any_script {
            return self.all_scripts();
        }
        nodes.scripts.iter().filter_map(|path| self.outline(path)).collect()
    }

    pub fn survey<R>(&mut self, script: &Outline, ask: impl FnOnce(&mut Survey) -> R) -> R {
        ask(&mut Survey::new(self.project, self.vm, script.source.path(), None))
    }

    /// The type of `this`. The checker allows for any node that could have the script, but an editor needs only those
    /// that are seen to have it.
    pub fn this(&mut self, script: &Outline) -> Rc<Nodes> {
        if let Some(known) = self.owners.get(script.source.path()) {
            return known.clone();
        }
        let possible = self.survey(script, |survey| survey.this());
        let mut nodes = Nodes { scripts: possible.scripts.clone(), ..Nodes::default() };
        possible.spots.iter().for_each(|spot| nodes.add(spot.clone()));
        if nodes.spots.is_empty() {
            nodes.types = possible.types;
        }
        self.owners.entry(script.source.path().to_owned()).or_insert(Rc::new(nodes)).clone()
    }
}

/// A place where a name is written, with every symbol that is valid there.
pub(super) struct Site {
    /// The span of the current text, without quotes.
    pub span: Range<usize>,
    /// That text, normalised to match the symbols' names.
    pub name: String,
    pub spelling: Spelling,
    pub entries: Vec<Entry>,
}

/// How a name is written at a site.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    /// As an identifier in a script.
    Word,
    /// Inside existing quotes.
    Quoted,
    TomlKey,
    TomlValue,
}

impl Site {
    pub fn new(text: &str, span: Range<usize>, spelling: Spelling) -> Self {
        Self { name: text[span.clone()].to_owned(), span, spelling, entries: Vec::new() }
    }

    pub fn offering(self, entries: impl IntoIterator<Item = Entry>) -> Self {
        Self { entries: entries.into_iter().collect(), ..self }
    }

    /// The range that a completion replaces. Text after the cursor may be other code: the next word, or the rest of the
    /// line in an unclosed string.
    pub fn replaced(&self, text: &str, cursor: usize) -> Range<usize> {
        let is_in_name =
            |byte: &u8| self.spelling == Spelling::Quoted && (is_in_word(*byte) || b"/.:-".contains(byte));
        let rest = text.get(cursor..self.span.end).unwrap_or_default();
        self.span.start.min(cursor)..cursor + rest.bytes().take_while(is_in_name).count()
    }
}

impl Spelling {
    /// The text to insert, or `None` if the name is invalid here, like a child's name with a space after a dot.
    pub fn write(self, entry: &Entry) -> Option<String> {
        let name = &entry.name;
        let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let is_keyword = entry.kind == EntryKind::Keyword;
        match self {
            Self::Word => (is_word && !is_number(name)).then(|| name.clone()),
            Self::Quoted => (!is_keyword).then(|| name.clone()),
            Self::TomlKey if is_word => Some(name.clone()),
            Self::TomlValue if is_keyword => Some(name.clone()),
            Self::TomlKey | Self::TomlValue => Some(format!("\"{name}\"")),
        }
    }
}
