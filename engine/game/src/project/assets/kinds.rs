//! The kinds of asset, each with its loader.

use std::any::Any;
use std::rc::Rc;

use hotfoot_world::keyframes::AnimationLibrary;
use hotfoot_world::locale::Translations;
use hotfoot_world::map::{MapFile, Tileset};
use hotfoot_world::text::Font;
use hotfoot_world::{AssetKind, Shader, SpriteSheet, Theme};

use super::{AssetLoader, has_extension, loaders, maps, text};
use crate::project::failure::LoadFailure;

pub const SOUND: AssetKind = AssetKind("sound");
pub const DATA: AssetKind = AssetKind("data file");
/// The listing of a folder. Its path ends in a slash.
pub const FOLDER: AssetKind = AssetKind("folder");

/// Loads the file at a path into the data that `Assets::get` returns.
pub(super) type LoadFn = fn(&mut AssetLoader, &str) -> Result<Rc<dyn Any>, LoadFailure>;

/// Each kind, its loader and its usual file extensions. Loaders detect the format from the contents.
const KINDS: &[(AssetKind, LoadFn, &[&str])] = &[
    (
        SpriteSheet::KIND,
        loaders::image,
        &["png", "jpg", "jpeg", "webp", "gif", "bmp", "tga", "ase", "aseprite"],
    ),
    (SOUND, loaders::sound, &["wav", "ogg", "mp3", "flac", "aif", "aiff", "aifc"]),
    (Font::KIND, text::font, &["ttf", "otf", "fnt"]),
    (Translations::KIND, text::translations, &[]),
    (Shader::KIND, loaders::shader, &["wgsl"]),
    (MapFile::KIND, maps::map, &["tmx", "tmj", "ldtk", "world"]),
    (Tileset::KIND, maps::tileset, &["tsx", "tsj"]),
    (maps::KEYED_IMAGE, maps::keyed_image, &[]),
    (Theme::KIND, loaders::theme, &[]),
    (AnimationLibrary::KIND, loaders::animations, &[]),
    (DATA, loaders::data, &[]),
    (FOLDER, loaders::folder, &[]),
];

pub(super) fn loader_of(kind: AssetKind) -> Option<LoadFn> {
    KINDS.iter().find(|(known, ..)| *known == kind).map(|&(_, load, _)| load)
}

/// Guesses a file's asset kind from its extension.
pub fn kind_by_extension(path: &str) -> Option<AssetKind> {
    KINDS.iter().find(|(.., endings)| has_extension(path, endings)).map(|&(kind, ..)| kind)
}

/// The kind to load a file as, where one of this kind is asked for: a tileset may be an image.
pub fn kind_to_load(kind: AssetKind, path: &str) -> AssetKind {
    kind_by_extension(path)
        .filter(|&found| (kind, found) == (Tileset::KIND, SpriteSheet::KIND))
        .unwrap_or(kind)
}

#[test]
fn every_kind_that_a_property_names_has_a_loader() {
    for property in hotfoot_world::NodeType::ALL.iter().flat_map(|node_type| node_type.properties()) {
        assert!(property.asset.is_none_or(|kind| loader_of(kind).is_some()), "{property:?}");
    }
}
