//! Loading maps, and their colour-keyed images (those with a transparent colour).

use std::any::Any;
use std::rc::Rc;

use glam::DVec2;
use hotfoot_assets::{Image, MapFiles, TiledProjects, decode_text, read_map, read_tileset};
use hotfoot_problem::Source;
use hotfoot_world::{AssetKind, Color, SpriteSheet};

use super::{AssetLoader, loaders};
use crate::project::LoadFailure;

/// Its asset path is `image:colour`. No file's path contains a colon.
pub(super) const KEYED_IMAGE: AssetKind = AssetKind("image with a transparent colour");

pub(super) fn map(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let (map, problems) = read_map(&loader.text(path)?, loader);
    let Some(map) = map else { return Err(LoadFailure::Broken(problems)) };
    loader.warnings = problems;
    loader.bytes += map.bytes();
    Ok(Rc::new(map))
}

pub(super) fn tileset(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let (tileset, problems) = read_tileset(&loader.text(path)?, loader);
    let Some(tileset) = tileset else { return Err(LoadFailure::Broken(problems)) };
    loader.warnings = problems;
    Ok(Rc::new(tileset))
}

pub(super) fn keyed_image(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let (path, clear) = split_key(path)?;
    let picture = loaders::image(loader, path)?;
    loader.pixels = loader.pixels.take().map(|image| apply_color_key(&image, clear));
    Ok(picture)
}

/// The file and the colour in the path of a [`KEYED_IMAGE`].
pub(super) fn split_key(path: &str) -> Result<(&str, Color), String> {
    let (file, color) = path.rsplit_once(':').unwrap_or_default();
    Ok((file, color.parse()?))
}

pub(super) fn apply_color_key(image: &Image, clear: Color) -> Image {
    let clear = clear.to_bytes();
    let keyed = |x, y| Some(image.pixel(x, y)).filter(|pixel| pixel[..3] != clear[..3]).unwrap_or_default();
    Image::from_fn(image.width(), image.height(), keyed)
}

impl MapFiles for AssetLoader<'_> {
    fn text(&mut self, path: &str) -> Result<Source, String> {
        let file = self.read(path)?;
        // The source locations of a map's objects and fields keep its text in memory.
        self.bytes += file.len();
        decode_text(path, &file)
    }

    fn folder(&mut self, path: &str) -> Vec<String> {
        let listing = self.read(if path.is_empty() { "/" } else { path }).unwrap_or_default();
        String::from_utf8_lossy(&listing).split_terminator('\0').map(String::from).collect()
    }

    fn tiled_projects(&mut self, map: &str) -> Vec<String> {
        let all = self.assets.tiled_projects.get_or_insert_with(|| Rc::new(TiledProjects::find(self.files)));
        self.tiled_projects.insert(all.of_map(map)).clone()
    }

    fn image(&mut self, path: &str, clear: Option<Color>) -> Result<(Rc<str>, DVec2), String> {
        let (kind, path) = clear.map_or((SpriteSheet::KIND, path.into()), |clear| {
            (KEYED_IMAGE, Rc::from(format!("{path}:{clear}")))
        });
        match self
            .load_dependency(kind, &path)
            .map(|assets| assets.get::<SpriteSheet>(&path).map(|picture| picture.frames.size))
        {
            Ok(Some(size)) => Ok((path, size)),
            Err(LoadFailure::Missing(cause)) => Err(cause),
            _ => Err(format!("the image `{path}` does not load")),
        }
    }
}
