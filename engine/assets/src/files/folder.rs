//! Reading a project's files from a folder on disk.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use hotfoot_world::composed;
use hotfoot_world::project_path;

use super::{Files, check_size, is_a_folder, is_ignored, missing, prefix};

/// The maximum number of symlinks followed in one path, which is Linux's limit too.
const MAX_SYMLINKS: usize = 40;

/// A project's folder on disk. Symlinks are followed as long as they stay inside it.
#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
}

impl Folder {
    pub fn open(root: impl AsRef<Path>) -> Result<Self, String> {
        let given = root.as_ref();
        match given.canonicalize() {
            Ok(root) if root.is_dir() => Ok(Self { root }),
            Ok(_) => Err(format!("`{}` is a file, but a project is a folder", given.display())),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err(format!("there is no folder `{}`", given.display()))
            }
            Err(error) => Err(format!("cannot open `{}`: {error}", given.display())),
        }
    }

    /// The folder's absolute path, with symlinks resolved.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Converts a path on disk to a project path, if it is under the root.
    pub fn path_of(&self, on_disk: &Path) -> Option<String> {
        Some(composed(on_disk.strip_prefix(&self.root).ok()?.to_str()?.replace(MAIN_SEPARATOR, "/")))
    }

    /// Where a project path is. A name with accents may be spelt in another way there, as after a copy from a Mac.
    pub fn on_disk(&self, path: &str) -> PathBuf {
        let plain = self.root.join(path);
        if path.is_ascii() || plain.symlink_metadata().is_ok() {
            return plain;
        }
        path.split('/').fold(self.root.clone(), |folder, part| {
            let mut names =
                fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
            let spelt = names.find(|name| name.to_str().is_some_and(|name| composed(name.into()) == part));
            folder.join(spelt.unwrap_or_else(|| part.into()))
        })
    }

    fn resolve(&self, path: &str) -> Option<PathBuf> {
        self.on_disk(path).canonicalize().ok().filter(|real| real.starts_with(&self.root))
    }

    fn names_in(&self, prefix: &str) -> Vec<String> {
        let entries = self.resolve(prefix).and_then(|real| fs::read_dir(real).ok());
        let mut names: Vec<String> = (entries.into_iter().flatten().flatten())
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|name| !is_ignored(&format!("{prefix}{name}")))
            .collect();
        names.sort();
        names
    }

    /// Replaces the path's first symlink with its target. Returns `None` if the path has no symlink.
    fn follow_first_link(&self, path: &str) -> Option<String> {
        let mut ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
        let (target, end) = ends.find_map(|end| Some((self.on_disk(&path[..end]).read_link().ok()?, end)))?;
        let target = self.on_disk(&path[..end]).parent()?.join(target);
        project_path(&format!("./{}{}", self.path_of(&target)?, &path[end..])).ok()
    }

    fn explain(&self, path: &str, error: &io::Error) -> String {
        match error.kind() {
            ErrorKind::NotFound => missing::explain(self, path, |prefix| self.names_in(prefix)),
            _ => format!("cannot read `{path}`: {error}"),
        }
    }
}

impl Files for Folder {
    fn read_at_most(&self, path: &str, limit: u64) -> Result<Vec<u8>, String> {
        let path = &project_path(path)?;
        let explain = |error| self.explain(path, &error);
        let real = self.on_disk(path).canonicalize().map_err(explain)?;
        let real_path =
            self.path_of(&real).ok_or_else(|| format!("`{path}` leaves the project through a link"))?;
        let ignores_case = || !self.on_disk(path).ancestors().any(Path::is_symlink);
        if missing::differ_in_case_only(path, &real_path) && ignores_case() {
            return Err(missing::wrong_case(path, &real_path));
        }
        // Check the file type first, because opening a named pipe blocks until it has a writer.
        let metadata = real.metadata().map_err(explain)?;
        if metadata.is_dir() {
            return Err(is_a_folder(path));
        }
        if !metadata.is_file() {
            return Err(format!("`{path}` is not a regular file"));
        }
        check_size(path, metadata.len(), limit)?;
        let mut contents = Vec::with_capacity(metadata.len() as usize);
        let file = File::open(real).map_err(explain)?;
        file.take(limit.saturating_add(1)).read_to_end(&mut contents).map_err(explain)?;
        check_size(path, contents.len() as u64, limit)?;
        Ok(contents)
    }

    fn exists(&self, path: &str) -> bool {
        self.resolve(path).is_some_and(|real| real.is_file())
    }

    fn link_targets(&self, path: &str) -> Vec<String> {
        let real = self.resolve(path).and_then(|real| self.path_of(&real));
        let Some(real) = real.filter(|real| real != path) else { return Vec::new() };
        let steps = std::iter::successors(self.follow_first_link(path), |step| self.follow_first_link(step));
        steps.take(MAX_SYMLINKS).chain([real]).collect()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let mut files = Vec::new();
        let mut prefixes = Vec::from_iter(prefix(folder));
        // Following a symlink to each folder only once bounds the walk, even if symlinks form cycles.
        let mut followed = BTreeSet::new();
        while let Some(prefix) = prefixes.pop() {
            let Some(parent) = self.resolve(&prefix).filter(|_| !self.is_in_another_project(&prefix)) else {
                continue;
            };
            for name in self.names_in(&prefix) {
                let (plain, path) = (parent.join(&name), composed(format!("{prefix}{name}")));
                let is_link = plain.is_symlink();
                let Some(real) = (if is_link { self.resolve(&path) } else { Some(plain) }) else { continue };
                if real.is_file() {
                    files.push(path);
                } else if real.is_dir() && (!is_link || !parent.starts_with(&real) && followed.insert(real)) {
                    prefixes.push(path + "/");
                }
            }
        }
        // No path in a game can name a file with a backslash or a colon in its name.
        files.retain(|path| project_path(path).is_ok_and(|normal| normal == *path));
        files.sort();
        files.dedup();
        files
    }
}
