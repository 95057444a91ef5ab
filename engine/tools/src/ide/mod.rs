//! The analysis behind the language server: diagnostics, completion, hover and go to definition.
//!
//! The diagnostics are those of `hotfoot check`. The other features work on tokens, since a file that is being typed
//! seldom parses. They start from the [`NameSite`] at the cursor: completion offers every symbol that is valid there, and
//! hover picks those that have the written name.

mod arguments;
mod current_scene;
mod expressions;
mod locals;
mod lookup;
mod names;
mod outline;
mod overlay;
mod scene;
mod script;
mod settings;
mod slots;
mod strings;
mod symbol;
#[cfg(test)]
mod tests;
mod theme;

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use hotfoot_assets::Files;
use hotfoot_problem::{Problem, Source};
use hotfoot_script::Vm;
use hotfoot_world::settings::SETTINGS_FILE;
use lookup::{Cursor, Lookup, NameSite, OutlineCache};
use overlay::BufferOverlay;
pub use symbol::{SymbolInfo, SymbolKind};

use crate::check_project;
use hotfoot_game::host::HostAccess;
use hotfoot_game::project::FileKind;
use hotfoot_game::project::facts::{Fact, file_name};

/// A project's files, with an editor's unsaved texts laid over them. Offsets are bytes of a [`Source`].
pub struct AnalysisHost {
    files: Arc<BufferOverlay>,
    vm: Rc<Vm>,
    outlines: OutlineCache,
    /// Files that have changed since the last request.
    changed: BTreeSet<String>,
    /// Files whose diagnostics a change has invalidated.
    invalidated: BTreeSet<String>,
}

pub struct Completions {
    /// The range that a completion replaces.
    pub span: Range<usize>,
    /// Each symbol with the text to insert, the likeliest first.
    pub choices: Vec<(SymbolInfo, String)>,
}

/// The symbols that the name at `span` resolves to, for hover and go to definition. There are several for overloads, or
/// if it depends on the node.
pub struct HoverInfo {
    pub span: Range<usize>,
    pub entries: Vec<SymbolInfo>,
}

impl AnalysisHost {
    pub fn new(files: Arc<dyn Files>) -> Self {
        let files = Arc::new(BufferOverlay::new(files));
        let (outlines, changed, invalidated) = Default::default();
        Self { vm: check_project::checking_vm(files.clone()), files, outlines, changed, invalidated }
    }

    /// Sets an editor buffer's text, which overrides the file until it is closed.
    pub fn edit(&mut self, path: &str, text: &str) {
        self.files.buffers.write(path, text);
        self.changed.insert(path.to_owned());
    }

    pub fn close(&mut self, path: &str) {
        self.files.buffers.remove(path);
        self.files_changed([path.to_owned()]);
    }

    /// Reports that these files may have been changed, created or deleted.
    pub fn files_changed(&mut self, paths: impl IntoIterator<Item = String>) {
        self.files.invalidate_listing();
        self.changed.extend(paths);
    }

    /// Drops every cache, for when any file may have been changed, created or deleted.
    pub fn invalidate_all(&mut self) {
        self.files.invalidate_listing();
        self.vm = check_project::checking_vm(self.files.clone());
        (self.outlines, self.changed, self.invalidated) = Default::default();
    }

    /// The diagnostics of `hotfoot check`, plus those of open scripts that nothing uses yet.
    pub fn problems(&mut self) -> Vec<Problem> {
        self.apply_changes();
        let mut open = self.files.buffers.list("");
        open.retain(|path| FileKind::of(path) == Some(FileKind::Script));
        check_project::all_problems(&self.vm, open, Vec::from_iter(std::mem::take(&mut self.invalidated)))
    }

    /// A script's syntax errors, which are all that can be checked without knowing its project.
    pub fn syntax_problems(&mut self, path: &str) -> Vec<Problem> {
        self.apply_changes();
        let Ok(source) = self.vm.project().text(path) else { return Vec::new() };
        self.vm.run(|| hotfoot_script::syntax_errors(self.vm.api(), &source))
    }

    pub fn completions(&mut self, path: &str, offset: usize) -> Option<Completions> {
        let (source, site) = self.site(path, offset, true)?;
        let span = site.replaced(source.text(), source.text().floor_char_boundary(offset));
        if source.text()[span.clone()].contains('\n') {
            return None;
        }
        let mut seen = BTreeSet::new();
        let entries = site.entries.into_iter().filter(|entry| seen.insert((entry.name.clone(), entry.kind)));
        let with_text = |entry: SymbolInfo| {
            let text = site.spelling.write(&entry);
            Some(entry).zip(text)
        };
        Some(Completions { span, choices: entries.filter_map(with_text).collect() })
    }

    pub fn hover(&mut self, path: &str, offset: usize) -> Option<HoverInfo> {
        let (source, NameSite { span, name, mut entries, .. }) = self.site(path, offset, false)?;
        entries.retain(|entry| entry.name == name);
        let is_called = source.text()[span.end..].trim_start_matches(' ').starts_with('(');
        let fits = |entry: &SymbolInfo| (entry.kind == SymbolKind::Function) == is_called;
        if entries.iter().any(fits) {
            entries.retain(fits);
        }
        entries.dedup();
        (!entries.is_empty()).then_some(HoverInfo { span, entries })
    }

    fn apply_changes(&mut self) {
        if !self.changed.is_empty() {
            let again = self.vm.project().apply_edits(&std::mem::take(&mut self.changed));
            self.invalidated.extend(again.iter().map(|path| path.to_string()));
        }
    }

    fn site(&mut self, path: &str, offset: usize, is_typing: bool) -> Option<(Source, NameSite)> {
        self.apply_changes();
        let mut project = self.vm.project();
        let is_theme = project.toml_asset_kind(path) == Some(hotfoot_world::Theme::KIND);
        let kind = if is_theme { FileKind::Scene } else { project.kind_of(path)? };
        // Any other TOML file may belong to another tool.
        let is_ours = kind != FileKind::Scene
            || FileKind::by_location(path).is_some()
            || !project.files_where(Fact::Names, file_name(path)).is_empty()
            || project.text(SETTINGS_FILE).is_ok_and(|settings| settings.text().contains(path));
        let source = is_ours.then(|| project.text(path).ok()).flatten()?;
        let cursor = Cursor { offset: source.text().floor_char_boundary(offset), is_typing };
        let mut lookup = Lookup::new(&self.vm, &mut project, &mut self.outlines);
        let site = self.vm.run(|| match kind {
            FileKind::Script => lookup.in_script(path, cursor),
            FileKind::Scene if is_theme => lookup.in_theme(&source, cursor),
            FileKind::Scene => lookup.in_scene(&source, cursor),

            FileKind::Settings => lookup.in_settings(&source, cursor),
        });
        Some((source, site?))
    }
}
