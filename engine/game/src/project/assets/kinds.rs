//! The kinds of asset, each with its loader.

use std::any::Any;
use std::rc::Rc;

use hotfoot_assets::{Image, Sound};
use hotfoot_assets::{MAX_DATA_BYTES, compile_shader, decode_text, read_data};
use hotfoot_problem::{Problem, Source};
use hotfoot_script::{Value, explain};
use hotfoot_world::keyframes::AnimationLibrary;
use hotfoot_world::locale::Translations;
use hotfoot_world::map::{MapFile, Tileset};
use hotfoot_world::text::Font;
use hotfoot_world::{AssetKind, Shader, SpriteSheet, Theme};

use super::{AssetLoader, maps, text};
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
    (SOUND, sound, &["wav", "ogg", "mp3", "flac", "aif", "aiff", "aifc"]),
    (Font::KIND, text::font, &["ttf", "otf", "fnt"]),
    (Translations::KIND, text::translations, &[]),
    (Shader::KIND, shader, &["wgsl"]),
    (MapFile::KIND, maps::map, &["tmx", "tmj", "ldtk", "world"]),
    (Tileset::KIND, maps::tileset, &["tsx", "tsj"]),
    (maps::KEYED_IMAGE, maps::keyed_image, &[]),
    (Theme::KIND, theme, &[]),
    (AnimationLibrary::KIND, animations, &[]),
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

pub(super) fn data_source(loader: &mut AssetLoader, path: &str) -> Result<Source, LoadFailure> {
    let bytes = loader.read(path)?;
    if bytes.len() > MAX_DATA_BYTES {
        return Err(format!(
            "`{path}` is too large: the limit for a data file is {} MiB",
            MAX_DATA_BYTES >> 20
        )
        .into());
    }
    Ok(decode_text(path, &bytes)?)
}

fn animations(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    if !has_extension(path, &["toml"]) {
        return Err(format!("`{path}` is not a file of animations, whose name ends in .toml").into());
    }
    Ok(Rc::new(AnimationLibrary::read_file(data_source(loader, path)?).map_err(LoadFailure::Broken)?))
}

fn data(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let plain = read_data(&data_source(loader, path)?, &mut loader.warnings).map_err(LoadFailure::Broken)?;
    Ok(Rc::new(to_script(&plain).map_err(|error| format!("`{path}`: {}", explain(&error).0))?))
}

fn shader(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let source = decode_text(path, &loader.read(path)?)?;
    Ok(Rc::new(compile_shader(&source).map_err(|problem| LoadFailure::Broken(vec![*problem]))?))
}

fn theme(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let source = data_source(loader, path)?;
    let (theme, mut problems) =
        (Theme::read(&source, &mut loader.warnings).map_err(LoadFailure::Broken)?, Vec::new());
    for file in &theme.files {
        let failure = file.asset.and_then(|kind| loader.load_dependency(kind, &file.path).err());
        problems.extend(failure.into_iter().flat_map(|failure| failure.into_problems(&file.place)));
    }
    if problems.is_empty() { Ok(Rc::new(theme)) } else { Err(LoadFailure::Broken(problems)) }
}

fn folder(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let listing = loader.read(path)?;
    Ok(Rc::new(Value::Array(
        String::from_utf8_lossy(&listing).split_terminator('\0').map(Value::from).collect(),
    )))
}

#[test]
fn every_kind_that_a_property_names_has_a_loader() {
    for property in hotfoot_world::NodeType::ALL.iter().flat_map(|node_type| node_type.properties()) {
        assert!(property.asset.is_none_or(|kind| loader_of(kind).is_some()), "{property:?}");
    }
}
