//! The context of one editor request, and the name site that it resolves to.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use hotfoot_game::project::lexer::{is_in_word, is_number};
use hotfoot_game::project::{FileKind, Project, is_test};
use hotfoot_script::{Api, Vm};

use super::outline::ScriptOutline;
use super::{SymbolInfo, SymbolKind};

use crate::infer::nodes::NodeSet;
use crate::infer::resolver::NameResolver;

/// How many expressions one request may infer. Names that are defined by each other would otherwise never end.
const MAX_INFERENCE_STEPS: usize = 4000;

/// A cache of outlines by path. Each is valid until its text changes.
pub(super) type OutlineCache = BTreeMap<String, Rc<ScriptOutline>>;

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
    outlines: &'a mut OutlineCache,
    /// A cache of the type of `this`, by script.
    this_cache: BTreeMap<String, Rc<NodeSet>>,
    /// A cache of the type of `scene`, by script or by the scene that a test has loaded.
    pub scenes: BTreeMap<String, Rc<NodeSet>>,
    pub steps_left: usize,
    /// The current recursion depth of inference.
    pub depth: usize,
}

impl<'a> Lookup<'a> {
    pub fn new(vm: &'a Vm, project: &'a mut Project, outlines: &'a mut OutlineCache) -> Self {
        Self {
            api: vm.api(),
            vm,
            project,
            outlines,
            this_cache: BTreeMap::new(),
            scenes: BTreeMap::new(),
            steps_left: MAX_INFERENCE_STEPS,
            depth: 0,
        }
    }

    pub fn outline(&mut self, path: &str) -> Option<Rc<ScriptOutline>> {
        let source = self.project.text(path).ok().filter(|_| FileKind::of(path) == Some(FileKind::Script))?;
        if self.outlines.get(path).is_none_or(|outline| outline.source != source) {
            self.outlines.insert(path.to_owned(), Rc::new(ScriptOutline::new(source)));
        }
        self.outlines.get(path).cloned()
    }

    /// Every script that a node could have, which leaves out tests.
    pub fn all_scripts(&mut self) -> Vec<Rc<ScriptOutline>> {
        let mut paths = self.project.files.list("");
        paths.retain(|path| FileKind::of(path) == Some(FileKind::Script) && !is_test(path));
        paths.iter().filter_map(|path| self.outline(path)).collect()
    }

    pub fn scripts_of(&mut self, nodes: &NodeSet) -> Vec<Rc<ScriptOutline>> {
        if nodes.has_any_script {
            return self.all_scripts();
        }
        let own: Vec<_> = nodes.scripts.iter().filter_map(|path| self.outline(path)).collect();
        let bases: Vec<_> = own.iter().flat_map(|script| self.bases(script)).collect();
        own.into_iter().chain(bases).collect()
    }

    /// The scripts that it extends, nearest first.
    pub fn bases(&mut self, script: &ScriptOutline) -> Vec<Rc<ScriptOutline>> {
        let (mut bases, mut next) = (Vec::new(), script.base_path());
        // Scripts that are being typed may extend each other.
        while let Some(base) = next
            .and_then(|path| self.outline(&path))
            .filter(|base| !bases.iter().any(|it| Rc::ptr_eq(it, base)))
        {
            next = base.base_path();
            bases.push(base);
        }
        bases
    }

    /// The declarations of that kind that a script has, its own first.
    pub fn with_inherited(&mut self, script: &ScriptOutline, kind: SymbolKind) -> Vec<SymbolInfo> {
        let bases = self.bases(script);
        let mut seen = std::collections::BTreeSet::new();
        let all = script.entries(kind).chain(bases.iter().flat_map(|base| base.entries(kind)));
        all.filter(|entry| seen.insert((entry.name.clone(), entry.signature.matches(',').count()))).collect()
    }

    /// A resolver for questions that depend on no one script.
    pub fn resolver(&mut self) -> NameResolver<'_> {
        NameResolver::optimistic(self.project, self.vm, "")
    }

    /// The type of `this`.
    pub fn this(&mut self, script: &ScriptOutline) -> Rc<NodeSet> {
        let path = script.source.path();
        let cached = self.this_cache.entry(path.to_owned());
        cached.or_insert_with(|| NameResolver::optimistic(self.project, self.vm, path).this()).clone()
    }

    pub fn children(&mut self, nodes: &NodeSet) -> Vec<SymbolInfo> {
        self.resolver().children(nodes).iter().map(|child| SymbolInfo::of_child(child)).collect()
    }
}

/// A place where a name is written, with every symbol that is valid there.
pub(super) struct NameSite {
    /// The span of the current text, without quotes.
    pub span: Range<usize>,
    /// That text, normalised to match the symbols' names.
    pub name: String,
    pub spelling: Spelling,
    pub entries: Vec<SymbolInfo>,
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

impl NameSite {
    pub fn new(text: &str, span: Range<usize>, spelling: Spelling) -> Self {
        Self { name: text[span.clone()].to_owned(), span, spelling, entries: Vec::new() }
    }

    pub fn with_symbols(self, entries: impl IntoIterator<Item = SymbolInfo>) -> Self {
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
    pub fn write(self, entry: &SymbolInfo) -> Option<String> {
        let name = &entry.name;
        let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let is_keyword = entry.kind == SymbolKind::Keyword;
        match self {
            Self::Word => (is_word && !is_number(name)).then(|| name.clone()),
            Self::Quoted => (!is_keyword).then(|| name.clone()),
            Self::TomlKey if is_word => Some(name.clone()),
            Self::TomlValue if is_keyword => Some(name.clone()),
            Self::TomlKey | Self::TomlValue => Some(format!("\"{name}\"")),
        }
    }
}
