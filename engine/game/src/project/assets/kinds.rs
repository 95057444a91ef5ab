//! The kinds of asset, each with its loader.

use std::any::Any;
use std::rc::Rc;

use hotfoot_assets::{Image, Sound};
use hotfoot_assets::{MAX_DATA_BYTES, compile_shader, decode_text, read_data};
use hotfoot_problem::{Problem, Source};
use hotfoot_script::{Value, explain};
use hotfoot_world::map::{MapFile, Tileset};
use hotfoot_world::text::Font;
use hotfoot_world::{AssetKind, Shader, SpriteSheet};

use super::{AssetLoader, maps};
use crate::convert::to_script;
use crate::project::failure::LoadFailure;

pub const SOUND: AssetKind = AssetKind("sound");
pub const DATA: AssetKind = AssetKind("data file");
/// The listing of a folder. Its path ends in a slash.
pub const FOLDER: AssetKind = AssetKind("folder");

/// Loads the file at a path into the data that `Assets::get` returns.
pub(super) type LoadFn = fn(&mut AssetLoader, &str) -> Result<Rc<dyn Any>, LoadFailure>;

/// Each kind, its loader and its usual file extensions. Loaders detect the format from the contents.
const KINDS: &[(AssetKind, LoadFn, &[&str])] = &[
    (SpriteSheet::KIND, image, &["png", "jpg", "jpeg", "webp", "gif", "bmp", "tga", "ase", "aseprite"]),
    (SOUND, sound, &["wav", "ogg", "mp3", "flac"]),
    (Font::KIND, font, &["ttf", "otf"]),
    (Shader::KIND, shader, &["wgsl"]),
    (MapFile::KIND, maps::map, &["tmx", "tmj", "ldtk", "world"]),
    (Tileset::KIND, maps::tileset, &["tsx", "tsj"]),
    (maps::KEYED_IMAGE, maps::keyed_image, &[]),
    (DATA, data, &[]),
    (FOLDER, folder, &[]),
];

pub(super) fn loader_of(kind: AssetKind) -> Option<LoadFn> {
    KINDS.iter().find(|(known, ..)| *known == kind).map(|&(_, load, _)| load)
}

pub fn has_extension(path: &str, endings: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, ending)| endings.iter().any(|it| it.eq_ignore_ascii_case(ending)))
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

pub(super) fn image(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let (image, picture) =
        Image::decode_picture(&loader.read(path)?).map_err(|why| format!("`{path}`: {why}"))?;
    loader.pixels = Some(image);
    Ok(Rc::new(picture))
}

fn sound(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let sound = Sound::load(loader.read(path)?).map_err(|why| format!("`{path}`: {why}"))?;
    if sound.is_truncated() {
        let cause =
            format!("the end of this sound is cut off or damaged, so it stops at {:.2} s", sound.seconds());
        let warning = Problem::warning(Source::new(path, "").start(), cause);
        loader.warnings.push(warning.with_help("export or download it again".to_owned()));
    }
    Ok(Rc::new(sound))
}

fn data(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let bytes = loader.read(path)?;
    if bytes.len() > MAX_DATA_BYTES {
        return Err(format!(
            "`{path}` is too large: the limit for a data file is {} MiB",
            MAX_DATA_BYTES >> 20
        )
        .into());
    }
    let plain = read_data(&decode_text(path, &bytes)?, &mut loader.warnings).map_err(LoadFailure::Broken)?;
    Ok(Rc::new(to_script(&plain).map_err(|error| format!("`{path}`: {}", explain(&error).0))?))
}

fn shader(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let source = decode_text(path, &loader.read(path)?)?;
    Ok(Rc::new(compile_shader(&source).map_err(|problem| LoadFailure::Broken(vec![*problem]))?))
}

fn folder(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let listing = loader.read(path)?;
    Ok(Rc::new(Value::Array(
        String::from_utf8_lossy(&listing).split_terminator('\0').map(Value::from).collect(),
    )))
}

fn font(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let file = loader.read(path)?;
    loader.bytes = file.len();
    Ok(Rc::new(Font::load(file).map_err(|why| format!("`{path}`: {why}"))?))
}

#[test]
fn every_kind_that_a_property_names_has_a_loader() {
    for property in hotfoot_world::NodeType::ALL.iter().flat_map(|node_type| node_type.properties()) {
        assert!(property.asset.is_none_or(|kind| loader_of(kind).is_some()), "{property:?}");
    }
}
