//! The files that a game names: those that loading asks for, and any whose path is a string in one of its files,
//! as in a script's list of levels or a door's tunable.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hotfoot_assets::{Files, decode_text, is_tiled_project};
use hotfoot_problem::{Place, Problem, Source};
use hotfoot_script::Vm;
use hotfoot_world::map::MapFile;
use hotfoot_world::project_path;
use hotfoot_world::settings::SETTINGS_FILE;

use crate::audit::checking_vm;
use crate::check::load;
use crate::project::tokens::{Token, tokens};
use crate::project::{FileKind, Project, ends_in, kind_by_name};
use crate::stage::OnStage;

const MAP_PART_ENDINGS: [&str; 5] = ["tsx", "tsj", "tx", "tj", "ldtkl"];

/// Whether a game could load it, going by its name.
pub(super) fn is_loadable(path: &str) -> bool {
    kind_by_name(path).is_some() || ends_in(path, &["rhai", "toml"]) || ends_in(path, &MAP_PART_ENDINGS)
}

/// Tiled saved its maps as `.json` before it had `.tmj`.
fn may_be_map(path: &str) -> bool {
    kind_by_name(path) == Some(MapFile::KIND) || ends_in(path, &["json"])
}

#[derive(Default)]
pub(super) struct Found {
    pub paths: BTreeSet<String>,
    /// Scripts' strings that have a folder in them and name no file, as the start of a computed path would.
    pub beginnings: BTreeMap<String, Place>,
    /// Those of the paths that are maps of Tiled's.
    pub tiled_maps: Vec<String>,
    /// The errors in those files.
    pub problems: Vec<Problem>,
}

struct Search {
    files: Arc<dyn Files>,
    found: Found,
    waiting: Vec<String>,
}

/// Starts from the settings and `roots`.
pub(super) fn follow(files: Arc<dyn Files>, roots: Vec<String>) -> Found {
    let vm = checking_vm(files.clone());
    let mut project = vm.project();
    let mut search = Search { files, found: Found::default(), waiting: Vec::new() };
    let settings = project.settings.clone();
    let named = settings.autoloads.iter().map(|autoload| &autoload.file).chain(&settings.game.main_scene);
    let roots = roots.iter().chain(named.map(|file| &file.path)).map(String::as_str);
    roots.chain([SETTINGS_FILE]).for_each(|path| search.add(path));
    while !search.waiting.is_empty() {
        while let Some(path) = search.waiting.pop() {
            search.look_into(&mut project, &vm, &path);
        }
        project.assets.paths().chain(&project.required).for_each(|path| search.add(path));
    }
    search.found.tiled_maps.extend(project.assets.tiled_maps().map(|path| path.to_string()));
    search.found.problems.extend(project.problems().into_iter().filter(Problem::is_error));
    search.found
}

impl Search {
    fn add(&mut self, path: &str) {
        if !self.found.paths.contains(path) && self.files.exists(path) {
            self.found.paths.insert(path.into());
            self.waiting.push(path.into());
        }
    }

    /// Adds the file that a string names, if it names one that a game could load.
    fn add_string(&mut self, text: &str) {
        if (is_loadable(text) || may_be_map(text))
            && let Ok(path) = project_path(text)
        {
            self.add(&path);
        }
    }

    /// Loading is done for the files that it asks for. What fails in it is among the project's problems.
    fn look_into(&mut self, project: &mut Project, vm: &Vm, path: &str) {
        if let Some(kind) = FileKind::of(path) {
            let _ = vm.run(|| load::file(project, vm, path, kind));
            match (kind, project.text(path)) {
                (FileKind::Script, Ok(source)) => self.read_script(&source),
                (FileKind::Scene, Ok(source)) => {
                    source
                        .text()
                        .parse()
                        .into_iter()
                        .for_each(|table| self.read_toml(&toml::Value::Table(table)));
                }
                _ => {}
            }
        } else if (may_be_map(path) && project.asset(MapFile::KIND, path).is_ok())
            || ends_in(path, &MAP_PART_ENDINGS)
            || is_tiled_project(path)
        {
            self.read_map(path);
        }
    }

    fn read_script(&mut self, source: &Source) {
        let tokens = tokens(source.text());
        for (at, token) in tokens.iter().enumerate() {
            let Token::Text(text) = *token else { continue };
            self.add_string(text);
            if at > 0 && tokens[at - 1] == Token::Word("import") {
                self.add_string(&format!("{text}.rhai"));
            } else if text.contains('/') && !is_loadable(text) {
                let start = text.as_ptr().addr() - source.text().as_ptr().addr();
                self.found.beginnings.entry(text.into()).or_insert(source.place(start..start + text.len()));
            }
        }
    }

    fn read_toml(&mut self, value: &toml::Value) {
        match value {
            toml::Value::String(text) => self.add_string(text),
            toml::Value::Array(items) => items.iter().for_each(|item| self.read_toml(item)),
            toml::Value::Table(table) => table.values().for_each(|item| self.read_toml(item)),
            _ => {}
        }
    }

    /// An object's field may be a string from the project's root, or a file from the folder of the map or its part.
    fn read_map(&mut self, path: &str) {
        let Ok(source) = self.files.read(path).and_then(|bytes| decode_text(path, &bytes)) else { return };
        let folder = path.rsplit_once('/').map_or(".", |(folder, _)| folder);
        for text in source.text().split('"').filter(|text| is_loadable(text) || may_be_map(text)) {
            self.add_string(text);
            self.add_string(&format!("{folder}/{text}"));
        }
    }
}
