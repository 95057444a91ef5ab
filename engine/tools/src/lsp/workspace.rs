//! The documents that the editor has open, and the projects that they belong to.
//!
//! A document's project is the nearest folder above it with a `project.toml`, whatever folder the editor has open.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;

use hotfoot_assets::{Folder, MemoryFiles, is_ignored};
use hotfoot_problem::Problem;
use hotfoot_world::project_path;
use hotfoot_world::settings::SETTINGS_FILE;

use super::transport::ServerEvent;
use super::uri;
use crate::AnalysisHost;
use crate::watcher::{FileChanges, FileWatcher};

/// The project path that is given to a script outside any project.
const STANDALONE_SCRIPT: &str = "untitled.rhai";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ProjectRoot {
    /// A project's folder, with symlinks resolved.
    Folder(PathBuf),
    /// The URI of a script that is in no project.
    Standalone(String),
}

#[derive(Clone, PartialEq)]
pub(super) struct DocumentLocation {
    pub root: ProjectRoot,
    pub path: String,
}

pub(super) struct OpenDocument {
    pub text: String,
    pub version: i32,
    is_script: bool,
    /// `None` for a document that is neither in a project nor a script.
    location: Option<DocumentLocation>,
}

struct OpenProject {
    assistant: AnalysisHost,
    /// The folder's URI as the editor spells it, which may go through a symlink.
    uri: String,
    watcher: Option<FileWatcher>,
    /// The cached diagnostics. A change invalidates them.
    problems: Option<Vec<Problem>>,
}

pub(super) struct Workspace {
    /// By URI.
    documents: BTreeMap<String, OpenDocument>,
    projects: BTreeMap<ProjectRoot, OpenProject>,
    events: Sender<ServerEvent>,
    /// A dirty flag: whether anything has changed since diagnostics were last computed.
    pub is_dirty: bool,
    /// Warnings that are waiting to be shown to the user.
    pub warnings: Vec<String>,
}

/// Finds the project that contains a file. Returns its folder, that folder's URI, and the file's project path.
fn enclosing_project(file: &str) -> Option<(Folder, &str, String)> {
    let (root, rest) =
        file.rmatch_indices('/').map(|(at, _)| file.split_at(at + 1)).find(|&(folder, rest)| {
            uri::to_path(folder).is_some_and(|folder| {
                rest == SETTINGS_FILE || Path::new(&folder).join(SETTINGS_FILE).is_file()
            })
        })?;
    let path = project_path(&uri::decode(rest)?).ok().filter(|path| !is_ignored(path))?;
    Some((Folder::open(uri::to_path(root)?).ok()?, root, path))
}

impl Workspace {
    pub fn new(events: Sender<ServerEvent>) -> Self {
        let (documents, projects, warnings) = Default::default();
        Self { documents, projects, events, is_dirty: false, warnings }
    }

    pub fn document(&self, uri: &str) -> Option<&OpenDocument> {
        self.documents.get(uri)
    }

    pub fn open(&mut self, uri: &str, text: String, version: i32, is_script: bool) {
        self.close(uri);
        let is_script = is_script || uri.ends_with(".rhai");
        self.documents.insert(uri.to_owned(), OpenDocument { text, version, is_script, location: None });
        self.assign_project(uri);
    }

    pub fn change(&mut self, uri: &str, text: String, version: i32) {
        let Some(document) = self.documents.get_mut(uri) else { return };
        (document.text, document.version) = (text, version);
        self.sync_document(uri);
    }

    pub fn close(&mut self, uri: &str) {
        let home = self.documents.remove(uri).and_then(|document| document.location);
        self.remove_from_project(home);
    }

    pub fn apply_file_changes(&mut self) {
        for project in self.projects.values_mut() {
            match project.watcher.as_ref().and_then(FileWatcher::take) {
                Some(FileChanges::Paths(paths)) if !paths.iter().any(|path| is_nested_settings(path)) => {
                    project.assistant.files_changed(paths);
                }
                Some(_) => project.assistant.invalidate_all(),
                None => continue,
            }
            (project.problems, self.is_dirty) = (None, true);
        }
    }

    /// Drops all cached analysis after a panic. Diagnostics wait for the next change, since they may have caused it.
    pub fn invalidate_all(&mut self) {
        self.projects.values_mut().for_each(|project| project.assistant.invalidate_all());
        self.is_dirty = false;
    }

    /// The analyser of an open document's project, and the document's location.
    pub fn assistant(&mut self, uri: &str) -> Option<(&mut AnalysisHost, &DocumentLocation)> {
        let home = self.documents.get(uri)?.location.as_ref()?;
        Some((&mut self.projects.get_mut(&home.root)?.assistant, home))
    }

    /// The URI of a file. It is spelt as the editor spells it, if the editor has the file open.
    pub fn uri_of(&self, home: &DocumentLocation) -> Option<String> {
        match (
            self.documents.iter().find(|(_, document)| document.location.as_ref() == Some(home)),
            &home.root,
        ) {
            (Some((uri, _)), _) => Some(uri.clone()),
            (None, ProjectRoot::Folder(_)) => {
                Some(format!("{}{}", self.projects.get(&home.root)?.uri, uri::encode(&home.path)))
            }
            (None, ProjectRoot::Standalone(_)) => None,
        }
    }

    pub fn problems(&mut self) -> Vec<(ProjectRoot, Vec<Problem>)> {
        // A `project.toml` may have been created or deleted.
        for uri in self.documents.keys().cloned().collect::<Vec<_>>() {
            self.assign_project(&uri);
        }
        self.is_dirty = false;
        let documents = &self.documents;
        self.projects.retain(|root, _| {
            matches!(root, ProjectRoot::Folder(folder) if folder.join(SETTINGS_FILE).is_file())
                || documents
                    .values()
                    .any(|document| document.location.as_ref().is_some_and(|home| home.root == *root))
        });
        let of_project = |(root, project): (&ProjectRoot, &mut OpenProject)| {
            let problems = project.problems.get_or_insert_with(|| match root {
                ProjectRoot::Folder(_) => project.assistant.problems(),
                ProjectRoot::Standalone(_) => project.assistant.syntax_problems(STANDALONE_SCRIPT),
            });
            (root.clone(), problems.clone())
        };
        self.projects.iter_mut().map(of_project).collect()
    }

    /// Assigns an open document to the project that currently contains it.
    fn assign_project(&mut self, uri: &str) {
        let Some(document) = self.documents.get_mut(uri) else { return };
        let enclosing = enclosing_project(uri);
        let home = match &enclosing {
            Some((folder, _, path)) => {
                Some(DocumentLocation { root: ProjectRoot::Folder(folder.root().into()), path: path.clone() })
            }
            None => document.is_script.then(|| DocumentLocation {
                root: ProjectRoot::Standalone(uri.to_owned()),
                path: STANDALONE_SCRIPT.into(),
            }),
        };
        if home == document.location {
            return;
        }
        let old = std::mem::replace(&mut document.location, home.clone());
        self.remove_from_project(old);
        if let Some(DocumentLocation { root, .. }) =
            home.filter(|home| !self.projects.contains_key(&home.root))
        {
            let (watcher, assistant, uri) = match enclosing {
                Some((folder, uri, _)) => (self.watch(&folder), AnalysisHost::new(Arc::new(folder)), uri),
                None => (None, AnalysisHost::new(Arc::new(MemoryFiles::default())), uri),
            };
            self.projects
                .insert(root, OpenProject { assistant, uri: uri.to_owned(), watcher, problems: None });
        }
        self.sync_document(uri);
    }

    fn watch(&mut self, folder: &Folder) -> Option<FileWatcher> {
        let events = self.events.clone();
        let watcher = FileWatcher::new(folder.root(), move || drop(events.send(ServerEvent::FilesChanged)));
        watcher.map_err(|why| self.warnings.push(format!("Hotfoot {why}"))).ok()
    }

    fn sync_document(&mut self, uri: &str) {
        self.is_dirty = true;
        if let Some(OpenDocument { text, location: Some(home), .. }) = self.documents.get(uri)
            && let Some(project) = self.projects.get_mut(&home.root)
        {
            project.assistant.edit(&home.path, text);
            project.problems = None;
        }
    }

    fn remove_from_project(&mut self, home: Option<DocumentLocation>) {
        self.is_dirty = true;
        if let Some(home) = home
            && let Some(project) = self.projects.get_mut(&home.root)
        {
            project.assistant.close(&home.path);
            project.problems = None;
        }
    }
}

/// A nested `project.toml` excludes its whole folder from the outer project.
fn is_nested_settings(path: &str) -> bool {
    path.rsplit_once('/').is_some_and(|(_, name)| name == SETTINGS_FILE)
}
