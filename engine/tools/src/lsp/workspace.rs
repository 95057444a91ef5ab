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

use super::transport::Event;
use super::uri;
use crate::Assistant;
use crate::watcher::{Changes, Watcher};

/// The project path that is given to a script outside any project.
const LONE_SCRIPT: &str = "untitled.rhai";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Root {
    /// A project's folder, with symlinks resolved.
    Folder(PathBuf),
    /// The URI of a script that is in no project.
    Lone(String),
}

#[derive(Clone, PartialEq)]
pub(super) struct Home {
    pub root: Root,
    pub path: String,
}

pub(super) struct Document {
    pub text: String,
    pub version: i32,
    is_script: bool,
    /// `None` for a document that is neither in a project nor a script.
    home: Option<Home>,
}

struct Project {
    assistant: Assistant,
    /// The folder's URI as the editor spells it, which may go through a symlink.
    uri: String,
    watcher: Option<Watcher>,
    /// The cached diagnostics. A change invalidates them.
    problems: Option<Vec<Problem>>,
}

pub(super) struct Workspace {
    /// By URI.
    documents: BTreeMap<String, Document>,
    projects: BTreeMap<Root, Project>,
    events: Sender<Event>,
    /// A dirty flag: whether anything has changed since diagnostics were last computed.
    pub is_unchecked: bool,
    /// Warnings that are waiting to be shown to the user.
    pub warnings: Vec<String>,
}

/// Finds the project that contains a file. Returns its folder, that folder's URI, and the file's project path.
fn project_around(file: &str) -> Option<(Folder, &str, String)> {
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
    pub fn new(events: Sender<Event>) -> Self {
        let (documents, projects, warnings) = Default::default();
        Self { documents, projects, events, is_unchecked: false, warnings }
    }

    pub fn document(&self, uri: &str) -> Option<&Document> {
        self.documents.get(uri)
    }

    pub fn open(&mut self, uri: &str, text: String, version: i32, is_script: bool) {
        self.close(uri);
        let is_script = is_script || uri.ends_with(".rhai");
        self.documents.insert(uri.to_owned(), Document { text, version, is_script, home: None });
        self.settle(uri);
    }

    pub fn change(&mut self, uri: &str, text: String, version: i32) {
        let Some(document) = self.documents.get_mut(uri) else { return };
        (document.text, document.version) = (text, version);
        self.lay_over(uri);
    }

    pub fn close(&mut self, uri: &str) {
        let home = self.documents.remove(uri).and_then(|document| document.home);
        self.leave(home);
    }

    pub fn take_saves(&mut self) {
        for project in self.projects.values_mut() {
            match project.watcher.as_ref().and_then(Watcher::take) {
                Some(Changes::Paths(paths)) if !paths.iter().any(|path| is_nested_settings(path)) => {
                    project.assistant.notice(paths);
                }
                Some(_) => project.assistant.notice_everything(),
                None => continue,
            }
            (project.problems, self.is_unchecked) = (None, true);
        }
    }

    /// Drops all cached analysis after a panic. Diagnostics wait for the next change, since they may have caused it.
    pub fn start_afresh(&mut self) {
        self.projects.values_mut().for_each(|project| project.assistant.notice_everything());
        self.is_unchecked = false;
    }

    /// The analyser of an open document's project, and the document's location.
    pub fn assistant(&mut self, uri: &str) -> Option<(&mut Assistant, &Home)> {
        let home = self.documents.get(uri)?.home.as_ref()?;
        Some((&mut self.projects.get_mut(&home.root)?.assistant, home))
    }

    /// The URI of a file. It is spelt as the editor spells it, if the editor has the file open.
    pub fn uri_of(&self, home: &Home) -> Option<String> {
        match (self.documents.iter().find(|(_, document)| document.home.as_ref() == Some(home)), &home.root) {
            (Some((uri, _)), _) => Some(uri.clone()),
            (None, Root::Folder(_)) => {
                Some(format!("{}{}", self.projects.get(&home.root)?.uri, uri::encode(&home.path)))
            }
            (None, Root::Lone(_)) => None,
        }
    }

    pub fn problems(&mut self) -> Vec<(Root, Vec<Problem>)> {
        // A `project.toml` may have been created or deleted.
        for uri in self.documents.keys().cloned().collect::<Vec<_>>() {
            self.settle(&uri);
        }
        self.is_unchecked = false;
        let documents = &self.documents;
        self.projects.retain(|root, _| {
            matches!(root, Root::Folder(folder) if folder.join(SETTINGS_FILE).is_file())
                || documents
                    .values()
                    .any(|document| document.home.as_ref().is_some_and(|home| home.root == *root))
        });
        let of_project = |(root, project): (&Root, &mut Project)| {
            let problems = project.problems.get_or_insert_with(|| match root {
                Root::Folder(_) => project.assistant.problems(),
                Root::Lone(_) => project.assistant.syntax_problems(LONE_SCRIPT),
            });
            (root.clone(), problems.clone())
        };
        self.projects.iter_mut().map(of_project).collect()
    }

    /// Assigns an open document to the project that currently contains it.
    fn settle(&mut self, uri: &str) {
        let Some(document) = self.documents.get_mut(uri) else { return };
        let enclosing = project_around(uri);
        let home = match &enclosing {
            Some((folder, _, path)) => {
                Some(Home { root: Root::Folder(folder.root().into()), path: path.clone() })
            }
            None => document
                .is_script
                .then(|| Home { root: Root::Lone(uri.to_owned()), path: LONE_SCRIPT.into() }),
        };
        if home == document.home {
            return;
        }
        let old = std::mem::replace(&mut document.home, home.clone());
        self.leave(old);
        if let Some(Home { root, .. }) = home.filter(|home| !self.projects.contains_key(&home.root)) {
            let (watcher, assistant, uri) = match enclosing {
                Some((folder, uri, _)) => (self.watch(&folder), Assistant::new(Arc::new(folder)), uri),
                None => (None, Assistant::new(Arc::new(MemoryFiles::default())), uri),
            };
            self.projects.insert(root, Project { assistant, uri: uri.to_owned(), watcher, problems: None });
        }
        self.lay_over(uri);
    }

    fn watch(&mut self, folder: &Folder) -> Option<Watcher> {
        let events = self.events.clone();
        let watcher = Watcher::new(folder.root(), move || drop(events.send(Event::Saves)));
        watcher.map_err(|why| self.warnings.push(format!("Hotfoot {why}"))).ok()
    }

    fn lay_over(&mut self, uri: &str) {
        self.is_unchecked = true;
        if let Some(Document { text, home: Some(home), .. }) = self.documents.get(uri)
            && let Some(project) = self.projects.get_mut(&home.root)
        {
            project.assistant.edit(&home.path, text);
            project.problems = None;
        }
    }

    fn leave(&mut self, home: Option<Home>) {
        self.is_unchecked = true;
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
