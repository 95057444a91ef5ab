//! The kinds of asset, each with its loader.

use std::any::Any;
use std::rc::Rc;

use hotfoot_assets::{Image, Sound};
use hotfoot_world::map::MapFile;
use hotfoot_world::text::Font;
use hotfoot_world::{AssetKind, Picture};

use super::{Loader, maps};
use crate::audio::SOUND;
use crate::project::Failure;

/// Makes the plain data that `Assets::get` gives for the file at a path.
pub(super) type Load = fn(&mut Loader, &str) -> Result<Rc<dyn Any>, Failure>;

const KINDS: &[(AssetKind, Load)] = &[
    (Picture::KIND, image),
    (SOUND, sound),
    (Font::KIND, font),
    (MapFile::KIND, maps::map),
    (maps::KEYED_IMAGE, maps::keyed_image),
];

pub(super) fn loader_of(kind: AssetKind) -> Option<Load> {
    KINDS.iter().find(|(known, _)| *known == kind).map(|&(_, load)| load)
}

pub(super) fn image(loader: &mut Loader, path: &str) -> Result<Rc<dyn Any>, Failure> {
    let (image, picture) =
        Image::decode_picture(&loader.read(path)?).map_err(|why| format!("`{path}`: {why}"))?;
    loader.pixels = Some(image);
    Ok(Rc::new(picture))
}

fn sound(loader: &mut Loader, path: &str) -> Result<Rc<dyn Any>, Failure> {
    Ok(Rc::new(Sound::load(loader.read(path)?).map_err(|why| format!("`{path}`: {why}"))?))
}

fn font(loader: &mut Loader, path: &str) -> Result<Rc<dyn Any>, Failure> {
    Ok(Rc::new(Font::load(loader.read(path)?).map_err(|why| format!("`{path}`: {why}"))?))
}

#[test]
fn every_kind_that_a_property_names_has_a_loader() {
    for property in hotfoot_world::NodeType::ALL.iter().flat_map(|node_type| node_type.properties()) {
        assert!(property.asset.is_none_or(|kind| loader_of(kind).is_some()), "{property:?}");
    }
}
