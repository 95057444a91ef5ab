//! The names that a node in a scene file gets from its assets: uniforms, animations, map layers and terrains.

use std::rc::Rc;

use hotfoot_game::project::attachments::SceneNodeRef;
use hotfoot_game::project::{Project, has_extension};
use hotfoot_world::keyframes::AnimationLibrary;
use hotfoot_world::map::{Map, MapFile, Tileset};
use hotfoot_world::{AssetKind, Blueprint, NodeData, NodeType, Shader, SpriteSheet, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AssetName {
    Uniform,
    Animation,
    MapLayer,
    Terrain,
}

impl AssetName {
    pub fn word(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::Animation => "animation",
            Self::MapLayer => "tile layer",
            Self::Terrain => "terrain",
        }
    }

    /// The properties that decide which names a node has.
    pub fn properties(self) -> &'static [&'static str] {
        match self {
            Self::Uniform => &["shader"],
            Self::Animation => &["animations", "texture"],
            Self::MapLayer | Self::Terrain => &["map", "tileset", "tile_layers"],
        }
    }

    /// The node's names of this kind. `None` if its scene does not tell, or a file does not load.
    pub fn of_node(self, project: &mut Project, node: &SceneNodeRef) -> Option<Vec<Rc<str>>> {
        match self {
            Self::Uniform => uniforms(project, node),
            Self::Animation => animations(project, &node.node),
            Self::MapLayer => Some(levels(project, &node.node)?.iter().flat_map(|map| layers(map)).collect()),
            Self::Terrain => {
                Some(levels(project, &node.node)?.iter().flat_map(|map| terrains(map)).collect())
            }
        }
    }
}

/// The running check depends on the file, so that an edit of it brings or clears a warning.
fn load<T: 'static>(project: &mut Project, kind: AssetKind, path: &str) -> Option<Rc<T>> {
    project.depend_on([&path.into()]);
    project.asset(kind, path).ok()?.get_shared(path)
}

fn uniforms(project: &mut Project, node: &SceneNodeRef) -> Option<Vec<Rc<str>>> {
    let mut ancestry = std::iter::successors(Some(node), |node| node.parent.as_deref());
    let path = ancestry.find_map(|it| it.node.setting("shader")?.value.as_text())?;
    let shader = load::<Shader>(project, Shader::KIND, path)?;
    Some(shader.uniforms.iter().map(|uniform| uniform.name.clone()).collect())
}

/// `None` if the player's scene gives it no animations that load.
pub(crate) fn library_of(project: &mut Project, player: &Blueprint) -> Option<Rc<AnimationLibrary>> {
    let (_, setting) = player.properties().find(|(property, _)| property.name == "animations")?;
    match &setting.value {
        _ if player.node_type != NodeType::AnimationPlayer => None,
        Value::Text(path) => load(project, AnimationLibrary::KIND, path),
        table => AnimationLibrary::read(table).ok().map(Rc::new),
    }
}

fn animations(project: &mut Project, node: &Blueprint) -> Option<Vec<Rc<str>>> {
    if let Some(library) = library_of(project, node) {
        return Some(library.clips.iter().map(|clip| clip.name.clone()).collect());
    }
    let Ok(NodeData::AnimatedSprite(animated)) = node.data(&project.blank_tree) else { return None };
    // Any other image has no animations of its own, and is not worth decoding.
    let aseprite = animated.sprite.texture.as_ref().filter(|path| has_extension(path, &["ase", "aseprite"]));
    let sheet = match aseprite {
        Some(path) => Some(load::<SpriteSheet>(project, SpriteSheet::KIND, path)?),
        None => None,
    };
    Some(animated.all(sheet.as_deref()).map(|animation| animation.name.clone()).collect())
}

/// All the levels of a TileMap's file, as a script may change its `level`.
fn levels(project: &mut Project, node: &Blueprint) -> Option<Vec<Rc<Map>>> {
    let Ok(NodeData::TileMap(tile_map)) = node.data(&project.blank_tree) else { return None };
    if let Some(path) = &tile_map.file {
        return Some(load::<MapFile>(project, MapFile::KIND, path)?.levels.clone());
    }
    let path = tile_map.tileset.as_ref()?;
    let tileset = match load::<Tileset>(project, Tileset::KIND, path) {
        Some(tileset) => tileset,
        None => {
            let image = project.assets.loaded.get::<SpriteSheet>(path)?;
            Rc::new(Tileset::of_image(path, image.frames.size, tile_map.tile_size?).ok()?)
        }
    };
    Some(vec![Rc::new(tileset.empty_map(&tile_map.tile_layers()))])
}

fn layers(map: &Map) -> impl Iterator<Item = Rc<str>> {
    map.tile_layers().map(|(_, layer, _)| layer.name.clone())
}

/// A terrain also goes by `set/terrain`, and the only one of a set by that set's name.
fn terrains(map: &Map) -> impl Iterator<Item = Rc<str>> {
    map.tiles.terrain_sets.iter().flat_map(|set| {
        let in_full = set.terrains.iter().map(|terrain| format!("{}/{terrain}", set.name).into());
        set.terrains.iter().cloned().chain(in_full).chain((set.terrains.len() == 1).then(|| set.name.clone()))
    })
}
