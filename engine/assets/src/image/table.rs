//! The table of loaded images, with version stamps that tell the renderer which textures to upload again.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Image;
use crate::evictable::Evictable;

/// A version stamp for an image or a table. Stamps are unique across tables, so a renderer can outlive a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ImageVersion(u64);

impl ImageVersion {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone)]
struct ImageEntry {
    pixels: Evictable<Image>,
    size: [u32; 2],
    version: ImageVersion,
}

/// A game's images, by project path. Clones share their pixels.
#[derive(Clone, Default)]
pub struct Images {
    by_path: BTreeMap<String, ImageEntry>,
    version: ImageVersion,
}

impl Images {
    /// Adds an image, or replaces the one at `path` whatever its size was.
    pub fn insert(&mut self, path: &str, image: Image) {
        self.version = ImageVersion::fresh();
        let entry =
            ImageEntry { size: image.size(), pixels: Evictable::new(Arc::new(image)), version: self.version };
        self.by_path.insert(path.to_owned(), entry);
    }

    /// Frees an image's pixels, in every clone of the table. The next [`get`](Self::get) calls `reload`.
    pub fn evict(&mut self, path: &str, reload: impl Fn() -> Option<Image> + Send + 'static) {
        if let Some(&ImageEntry { ref pixels, size, .. }) = self.by_path.get(path) {
            // A file of another size is a change that has not been taken up yet.
            pixels.evict(move || reload().filter(|image| image.size() == size).map(Arc::new));
            self.version = ImageVersion::fresh();
        }
    }

    pub fn remove(&mut self, path: &str) {
        if self.by_path.remove(path).is_some() {
            self.version = ImageVersion::fresh();
        }
    }

    pub fn get(&self, path: &str) -> Option<Arc<Image>> {
        self.by_path.get(path)?.pixels.get()
    }

    /// The memory that its pixels take, which is 0 while they are evicted.
    pub fn bytes_of(&self, path: &str) -> usize {
        self.by_path
            .get(path)
            .and_then(|entry| entry.pixels.get_if_loaded())
            .map_or(0, |image| image.rgba().len())
    }

    /// Width and height, in pixels.
    pub fn size_of(&self, path: &str) -> Option<[u32; 2]> {
        self.by_path.get(path).map(|entry| entry.size)
    }

    /// In alphabetical order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.by_path.keys().map(String::as_str)
    }

    /// Changes when the image at `path` is replaced.
    pub fn version_of(&self, path: &str) -> Option<ImageVersion> {
        self.by_path.get(path).map(|entry| entry.version)
    }

    /// Changes when any image is added, replaced, evicted or removed.
    pub fn version(&self) -> ImageVersion {
        self.version
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_follow_replacements_and_removals() {
        let square = |side| Image::from_fn(side, side, |_, _| [255; 4]);
        let mut images = Images::default();
        images.insert("a.png", square(1));
        images.insert("b.png", square(1));
        let before = images.clone();

        images.insert("a.png", square(3));
        assert_eq!(images.size_of("a.png"), Some([3, 3]));
        assert_ne!(images.version_of("a.png"), before.version_of("a.png"));
        assert_eq!(images.version_of("b.png"), before.version_of("b.png"));

        let replaced = images.version();
        images.remove("b.png");
        assert!(images.get("b.png").is_none());
        assert_ne!(images.version(), replaced);
    }
}
