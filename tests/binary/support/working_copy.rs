//! A game's files in memory, which a test changes at random and then puts back.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hotfoot_assets::{Files, MemoryFiles};
use hotfoot_game::Extensions;
use hotfoot_game::project::Project;

use super::{Kind, TestRng};

pub struct WorkingCopy {
    pub files: MemoryFiles,
    /// The files that may be changed, as they were at first.
    originals: BTreeMap<String, (Kind, Vec<u8>)>,
}

impl WorkingCopy {
    /// Those of `paths` that are of a known kind may be changed.
    pub fn new(files: MemoryFiles, paths: Vec<String>) -> Self {
        let mut project = Project::new(Arc::new(files.clone()), Extensions::default());
        project.parse_settings();
        let original = |path: String| {
            let kind = Kind::of(&path, &mut project)?;
            let contents = files.read(&path).unwrap();
            Some((path, (kind, contents)))
        };
        Self { originals: paths.into_iter().filter_map(original).collect(), files }
    }

    /// The kinds that it has. Scripts and scenes come several times, as they are edited most.
    pub fn weighted_kinds(&self) -> Vec<Kind> {
        let mut kinds = [&Kind::ALL[..], &[Kind::Script; 4], &[Kind::Scene; 3]].concat();
        kinds.retain(|kind| self.originals.values().any(|(other, _)| other == kind));
        kinds
    }

    pub fn any_file(&self, kind: Kind, rng: &mut TestRng) -> String {
        let alike = self.originals.iter().filter(|(_, (other, _))| *other == kind);
        rng.pick(&alike.map(|(path, _)| path.clone()).collect::<Vec<_>>())
    }

    pub fn original(&self, path: &str) -> &[u8] {
        &self.originals[path].1
    }

    pub fn text(&self, path: &str) -> &str {
        str::from_utf8(self.original(path)).unwrap()
    }

    /// The original with a small change, which a game most often takes.
    pub fn nudged(&self, path: &str, rng: &mut TestRng) -> Vec<u8> {
        match self.originals[path].0 {
            Kind::Image => self.original(&self.any_file(Kind::Image, rng)).to_vec(),
            _ => rng.nudge(self.text(path)).into_bytes(),
        }
    }

    pub fn damaged(&self, path: &str, rng: &mut TestRng) -> Vec<u8> {
        match self.originals[path].0 {
            Kind::Image => rng.damage_bytes(self.original(path)),
            kind => {
                let donor = self.text(&self.any_file(kind, rng));
                let edits = 0..rng.pick(&[1, 1, 1, 2, 4]);
                edits.fold(self.text(path).to_owned(), |text, _| rng.damage_text(&text, donor)).into_bytes()
            }
        }
    }

    /// Another name for the file, in the same folder.
    pub fn other_name(path: &str) -> String {
        let (stem, extension) = path.rsplit_once('.').unwrap();
        format!("{stem}_renamed.{extension}")
    }

    /// Moves a file within its folder, along with the references to it. Returns the paths that have changed.
    pub fn rename(&self, old: &str, new: &str) -> BTreeSet<String> {
        let mut changed = BTreeSet::from([old.to_owned(), new.to_owned()]);
        self.files.write(new, self.files.read(old).unwrap());
        self.files.remove(old);
        for (path, &(kind, _)) in &self.originals {
            let Ok(text) = self.files.source(path) else { continue };
            let spellings = spellings(old, kind).into_iter().zip(spellings(new, kind));
            let edited = spellings.fold(text.text().to_owned(), |text, (old, new)| text.replace(&old, &new));
            if edited != text.text() {
                self.files.write(path, edited);
                changed.insert(path.clone());
            }
        }
        changed
    }

    /// Returns the paths.
    pub fn restore_all(&self) -> BTreeSet<String> {
        self.originals.iter().for_each(|(path, (_, contents))| self.files.write(path, contents));
        self.originals.keys().cloned().collect()
    }
}

/// How a file of that kind refers to the path. A map's links are relative, and an import needs no extension.
fn spellings(path: &str, within: Kind) -> [String; 2] {
    let name = path.rsplit('/').next().unwrap();
    match within {
        Kind::Map => [format!("\"{name}\""), format!("/{name}\"")],
        _ => [path.to_owned(), format!("\"{}\"", path.trim_end_matches(".rhai"))],
    }
}
