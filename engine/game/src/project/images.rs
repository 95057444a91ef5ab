//! Loading images, and replacing them when they are saved.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use glam::{DVec2, UVec2};
use hotfoot_assets::{Files, Image, Images};
use hotfoot_problem::{Problem, Source};

use super::Project;

#[derive(Clone, Default)]
pub(crate) struct ImageFiles {
    /// The last good version of each.
    pub loaded: Images,
    files: BTreeMap<Rc<str>, ImageFile>,
}

#[derive(Clone)]
struct ImageFile {
    /// Of the bytes that were last decoded, so that a save which changes nothing does nothing.
    digest: u64,
    /// Why the file no longer loads.
    problem: Option<Problem>,
}

impl ImageFiles {
    pub fn size_of(&self, path: &str) -> Option<DVec2> {
        self.loaded.size_of(path).map(|size| UVec2::from(size).as_dvec2())
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &Rc<str>> {
        self.files.keys()
    }

    pub(super) fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.files.values().filter_map(|file| file.problem.as_ref())
    }

    /// Gives whether the image is new.
    fn read(&mut self, files: &dyn Files, path: &str) -> Result<bool, String> {
        let (bytes, mut hasher) = (files.read(path)?, DefaultHasher::new());
        bytes.hash(&mut hasher);
        let digest = hasher.finish();
        let is_new = self.files.get(path).is_none_or(|file| file.digest != digest);
        if is_new {
            self.loaded.insert(path, Image::decode(&bytes).map_err(|why| format!("`{path}`: {why}"))?);
        }
        self.files.insert(path.into(), ImageFile { digest, problem: None });
        Ok(is_new)
    }

    /// Gives whether an image that is in use has changed.
    pub(super) fn reload(&mut self, files: &dyn Files, path: &str) -> bool {
        self.files.contains_key(path)
            && self.read(files, path).unwrap_or_else(|cause| {
                let problem = Problem::error(Source::new(path, "").start(), cause);
                self.files.entry(path.into()).and_modify(|file| file.problem = Some(problem));
                false
            })
    }

    /// Drops the images that have gone and that nothing uses any more, as after a rename.
    pub fn forget_missing(&mut self, is_used: impl Fn(&str) -> bool) {
        for (path, _) in self.files.extract_if(.., |path, file| file.problem.is_some() && !is_used(path)) {
            self.loaded.remove(&path);
        }
    }

    pub fn has_problems(&self) -> bool {
        self.problems().next().is_some()
    }
}

impl Project {
    /// Loads the image, unless that is done, and gives its size.
    pub fn image(&mut self, path: &str) -> Result<DVec2, String> {
        if self.images.size_of(path).is_none() {
            self.has_news |= self.images.read(&*self.files, path)?;
        }
        Ok(self.images.size_of(path).unwrap_or_default())
    }
}
