//! The short loaders: of images, sounds, animations, data, shaders, themes and folders.

use std::any::Any;
use std::rc::Rc;

use hotfoot_assets::{Image, Sound};
use hotfoot_assets::{MAX_DATA_BYTES, compile_shader, decode_text, read_data};
use hotfoot_problem::{Problem, Source};
use hotfoot_script::{Value, explain};
use hotfoot_world::Theme;
use hotfoot_world::keyframes::AnimationLibrary;

use super::{AssetLoader, has_extension};
use crate::convert::to_script;
use crate::project::failure::LoadFailure;

pub(super) fn image(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let (image, picture) =
        Image::decode_picture(&loader.read(path)?).map_err(|why| format!("`{path}`: {why}"))?;
    loader.pixels = Some(image);
    Ok(Rc::new(picture))
}

pub(super) fn sound(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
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

pub(super) fn animations(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    if !has_extension(path, &["toml"]) {
        return Err(format!("`{path}` is not a file of animations, whose name ends in .toml").into());
    }
    Ok(Rc::new(AnimationLibrary::read_file(data_source(loader, path)?).map_err(LoadFailure::Broken)?))
}

pub(super) fn data(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let plain = read_data(&data_source(loader, path)?, &mut loader.warnings).map_err(LoadFailure::Broken)?;
    Ok(Rc::new(to_script(&plain).map_err(|error| format!("`{path}`: {}", explain(&error).0))?))
}

pub(super) fn shader(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let source = decode_text(path, &loader.read(path)?)?;
    Ok(Rc::new(compile_shader(&source).map_err(|problem| LoadFailure::Broken(vec![*problem]))?))
}

pub(super) fn theme(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let source = data_source(loader, path)?;
    let (theme, mut problems) =
        (Theme::read(&source, &mut loader.warnings).map_err(LoadFailure::Broken)?, Vec::new());
    for file in &theme.files {
        let failure = file.asset.and_then(|kind| loader.load_dependency(kind, &file.path).err());
        problems.extend(failure.into_iter().flat_map(|failure| failure.into_problems(&file.place)));
    }
    if problems.is_empty() { Ok(Rc::new(theme)) } else { Err(LoadFailure::Broken(problems)) }
}

pub(super) fn folder(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let listing = loader.read(path)?;
    Ok(Rc::new(Value::Array(
        String::from_utf8_lossy(&listing).split_terminator('\0').map(Value::from).collect(),
    )))
}
