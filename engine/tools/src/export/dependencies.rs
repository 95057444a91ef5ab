//! The dependency scan for an export. It finds the files that loading asks for, and any whose path is a string in one
//! of the game's files, as in a script's list of levels or a door's tunable.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use hotfoot_assets::{Files, decode_text, is_tiled_project};
use hotfoot_game::host::HostAccess;
use hotfoot_game::load;
use hotfoot_game::project::facts::Fact;
use hotfoot_game::project::lexer::{Token, tokens};
use hotfoot_game::project::{DATA, FileKind, has_extension, kind_by_extension, module_file};
use hotfoot_problem::{Place, Problem, Source};
use hotfoot_script::Vm;

use hotfoot_world::map::MapFile;
use hotfoot_world::project_path;
use hotfoot_world::settings::SETTINGS_FILE;
use hotfoot_world::text::Font;

use super::patterns::{PathPatterns, concatenations, file_extension};
use super::probe::MAP_PART_EXTENSIONS;
use super::probe::may_be_data;
use crate::check_project::checking_vm;

/// In bytes.
const MAX_PATH_BYTES: usize = 1024;

#[derive(Default)]
pub(super) struct Dependencies {
    pub paths: BTreeSet<String>,
    /// Patterns for other paths that the strings in those files could be built into.
    pub computed: PathPatterns,
    /// Whether a script calls `replace`, which can turn one file's path into a sibling's.
    pub replaces_text: bool,
    pub has_thai_font: bool,
    /// The paths that are Tiled maps.
    pub tiled_maps: Vec<String>,
    /// The errors in those files.
    pub problems: Vec<Problem>,
}

pub(super) struct DependencyScanner<'a> {
    files: Arc<dyn Files>,
    vm: Rc<Vm>,
    /// Whether to include a file that only a string refers to.
    accepts: &'a dyn Fn(&str) -> bool,
    /// The paths from strings that have already been tried.
    tried: BTreeSet<String>,
    pending: Vec<String>,
    pub found: Dependencies,
}

/// A string's source location. For a string written with escapes, it is the start of the file.
fn place_of(source: &Source, text: &str) -> Place {
    let slice_start = text.as_ptr().addr().checked_sub(source.text().as_ptr().addr());
    let start =
        slice_start.filter(|&start| start <= source.text().len()).or_else(|| source.text().find(text));
    start.map_or_else(|| source.start(), |start| source.place(start..start + text.len()))
}

impl<'a> DependencyScanner<'a> {
    /// Starts from the settings.
    pub fn new(files: Arc<dyn Files>, accepts: &'a dyn Fn(&str) -> bool) -> Self {
        let (vm, (tried, waiting, found)) = (checking_vm(files.clone()), Default::default());
        // The files that the settings name get their kinds before any is taken for data.
        let _ = vm.run(|| load::file(&mut vm.project(), &vm, SETTINGS_FILE, FileKind::Settings));
        let settings = vm.project().settings.clone();
        let mut search = Self { files, vm, accepts, tried, pending: waiting, found };
        let named = settings.autoloads.iter().map(|autoload| &autoload.file).chain(&settings.game.main_scene);
        named.map(|file| file.path.as_str()).chain([SETTINGS_FILE]).for_each(|path| search.add(path));
        // The file must be known as the translations before anything tries it as data.
        search.vm.project().translations();
        search
    }

    /// Adds the roots, and the transitive dependencies of all the files so far.
    pub fn follow(&mut self, roots: &[String]) {
        roots.iter().for_each(|path| self.add(path));
        while !self.pending.is_empty() {
            while let Some(path) = self.pending.pop() {
                self.scan_file(&path);
            }
            let vm = self.vm.clone();
            let project = vm.project();
            project.assets.paths().chain(&project.required).for_each(|path| self.add(path));
        }
    }

    /// Adds the data files under assets/ that fit a path which the game builds, as in `"assets/text/" + code + ".csv"`.
    pub fn follow_data_patterns(&mut self) {
        let mut others = self.files.list("assets");
        others.retain(|path| may_be_data(&self.vm, path));
        loop {
            let computed = &self.found.computed;
            let fits =
                |path: &mut String| computed.patterns.keys().any(|pattern| computed.matches(pattern, path));
            let fitting: Vec<_> = others.extract_if(.., fits).collect();
            if fitting.is_empty() {
                return;
            }
            self.follow(&fitting);
        }
    }

    pub fn finish(mut self) -> Dependencies {
        let project = self.vm.project();
        let is_thai_font =
            |path: &Rc<str>| project.assets.loaded.get::<Font>(path).is_some_and(Font::has_thai);
        self.found.has_thai_font = project.assets.paths().any(is_thai_font);
        self.found.tiled_maps.extend(project.assets.tiled_maps().map(|path| path.to_string()));
        self.found.problems.extend(project.problems().into_iter().filter(Problem::is_error));
        self.found
    }

    fn add(&mut self, path: &str) {
        if !self.found.paths.contains(path) && self.files.exists(path) {
            self.found.paths.insert(path.into());
            self.pending.push(path.into());
        }
    }

    /// Adds the file that a string names, if it is accepted. Returns whether that file is among the dependencies.
    fn add_string(&mut self, text: &str) -> bool {
        let may_be_path = text.contains('/') || file_extension(text).is_some();
        let Some(path) = may_be_path.then(|| project_path(text).ok()).flatten() else { return false };
        let is_new = !self.found.paths.contains(&path) && self.tried.insert(path.clone());
        if is_new && self.files.exists(&path) && (self.accepts)(&path) {
            self.add(&path);
        } else if is_new
            && path.starts_with("assets/")
            && !self.vm.project().files_where(Fact::Computed, "files").is_empty()
        {
            // It may be a folder that `files` is given.
            self.files.list(&path).iter().for_each(|file| _ = self.add_string(file));
        }
        self.found.paths.contains(&path)
    }

    /// A string may be one path, or hold several, as JSON or a list to be split does.
    fn add_paths_in(&mut self, text: &str) {
        if !self.add_string(text) {
            let parts = text.split(|c: char| c.is_whitespace() || "\"',;|:=[]".contains(c));
            parts.map(|part| part.trim_end_matches('\\')).for_each(|part| _ = self.add_string(part));
        }
    }

    /// Loads the file only to discover what it depends on. Load errors end up in the project's problems.
    fn scan_file(&mut self, path: &str) {
        // A scene's root is named after its file.
        self.found.computed.add_words(path.rsplit('/').next().unwrap_or_default());
        let vm = self.vm.clone();
        let kind = vm.project().kind_of(path);
        if let Some(kind) = kind {
            let _ = vm.run(|| load::file(&mut vm.project(), &vm, path, kind));
            let Ok(source) = vm.project().text(path) else { return };
            match kind {
                FileKind::Script => self.scan_script(&source),
                FileKind::Scene => self.scan_toml_file(&source),
                FileKind::Settings => {}
            }
        } else if vm.project().toml_asset_kind(path).is_some_and(|kind| kind != DATA) {
            self.files.source(path).iter().for_each(|source| self.scan_toml_file(source));
        } else if has_extension(path, &MAP_PART_EXTENSIONS) || is_tiled_project(path) {
            self.scan_map(path);
        } else if kind_by_extension(path) == Some(Font::KIND) {
            // A bitmap font has images.
            let _ = vm.project().asset(Font::KIND, path);
        } else if kind_by_extension(path).is_none_or(|kind| kind == MapFile::KIND) {
            let loaded = vm.project().asset(MapFile::KIND, path).map(drop);
            match loaded {
                Ok(()) => self.scan_map(path),
                Err(failure) if kind_by_extension(path).is_some() => {
                    self.found.problems.extend(failure.into_problems(&Source::new(path, "").start()));
                }
                Err(_) => self.scan_data(path),
            }
        }
    }

    /// A data file's strings may name other files.
    fn scan_data(&mut self, path: &str) {
        let (data, mut texts) = (self.vm.project().data(path), Vec::new());
        self.vm.visit_reachable(Vec::from_iter(data.ok()), |value| {
            if let hotfoot_script::Value::Text(text) = value {
                texts.push(text.clone());
            }
        });
        for text in texts {
            self.add_paths_in(&text);
            self.found.computed.add_words(&text);
        }
    }

    fn scan_script(&mut self, source: &Source) {
        let mut tokens = tokens(source.text());
        for at in 0..tokens.len() {
            match (at.checked_sub(1).map(|before| tokens[before]), tokens[at]) {
                (Some(Token::Word("import" | "extends")), Token::Text(module)) => {
                    self.add_string(&module_file(module));
                    tokens[at] = Token::Word("");
                }
                (_, Token::Text(text)) => {
                    self.add_paths_in(text);
                    self.found.computed.add_words(text);
                }
                // A map's key is a string too.
                (Some(Token::Word(key)), Token::Symbol(b':')) => self.found.computed.add_words(key),
                (_, Token::Word("replace")) => self.found.replaces_text = true,
                _ => {}
            }
        }
        for (first, sum) in concatenations(&tokens) {
            self.add_string(&sum);
            self.found.computed.add_words(&sum);
            self.found.computed.add(&sum, || place_of(source, first));
        }
    }

    fn scan_toml_file(&mut self, source: &Source) {
        match source.text().parse() {
            Ok(table) => self.scan_toml(source, &toml::Value::Table(table)),
            Err(_) => source.text().split(['"', '\'']).for_each(|text| _ = self.add_string(text)),
        }
    }

    fn scan_toml(&mut self, source: &Source, value: &toml::Value) {
        match value {
            toml::Value::String(text) => {
                self.add_paths_in(text);
                self.found.computed.add_words(text);
                self.found.computed.add(text, || place_of(source, text));
            }
            toml::Value::Array(items) => items.iter().for_each(|item| self.scan_toml(source, item)),
            toml::Value::Table(table) => {
                for (key, item) in table {
                    self.found.computed.add_words(key);
                    self.scan_toml(source, item);
                }
            }
            _ => {}
        }
    }

    /// An object's field may be a path from the project's root, or relative to the folder of the map or its part.
    fn scan_map(&mut self, path: &str) {
        let Ok(source) = self.files.read(path).and_then(|bytes| decode_text(path, &bytes)) else { return };
        let folder = path.rsplit_once('/').map_or(".", |(folder, _)| folder);
        // Anything longer is a layer's tile data.
        for written in source.text().split(['"', '<', '>']).filter(|text| text.len() <= MAX_PATH_BYTES) {
            self.found.computed.add_words(written);
            let text = &written.trim().replace("&amp;", "&").replace("&apos;", "'");
            if file_extension(text).is_some()
                && !(self.add_string(text) | self.add_string(&format!("{folder}/{text}")))
            {
                self.found.computed.add(text, || place_of(&source, written));
            }
        }
    }
}
