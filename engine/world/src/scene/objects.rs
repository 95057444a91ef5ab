//! Instantiates a map's objects as scenes. Together they form one blueprint, stored for their TileMap, so an edited map
//! hot reloads its live objects in the same way as an edited scene.

use std::cell::RefCell;
use std::rc::Rc;

use hotfoot_problem::Place;

use super::SceneEvent;
use super::build::apply_overrides;
use super::reload::SceneReload;
use crate::map::{CustomProperty, MapObject};
use crate::{Blueprint, NodeId, NodeType, Setting, Tree, Value};

/// The prefix of every object's key. A scene's table could have such a name, but not by accident.
const KEY_PREFIX: &str = "\u{0}";

impl Blueprint {
    /// Returns this scene's root, positioned at a map object. `level` uniquely identifies the object's map.
    pub fn for_object(&self, object: &MapObject, level: &str, tunables: Vec<CustomProperty>) -> Self {
        let name =
            object.name.as_ref().or(object.class.as_ref()).filter(|name| !matches!(&***name, "." | ".."));
        let name = name.unwrap_or(&self.name).replace('/', "_");
        let rotation = (object.rotation != 0.0).then_some(("rotation", object.rotation.into()));
        let properties =
            [("name", name.as_str().into()), ("position", object.center.into())].into_iter().chain(rotation);
        let setting = |name: Rc<str>, value: Value, place: Place, property| {
            Rc::new(Setting {
                name,
                value,
                value_place: place.clone(),
                place,
                property,
                level: self.level + 1,
            })
        };
        let own = properties
            .map(|(name, value)| {
                setting(name.into(), value, object.place.clone(), NodeType::Node.property(name))
            })
            .chain(tunables.into_iter().map(|field| setting(field.name, field.value, field.place, None)));
        let file = self.file().map_or("", |file| file);
        Self {
            name: ["", level, &object.id, file].join(KEY_PREFIX).replace('/', ":").into(),
            place: object.place.clone(),
            children: self.children.clone(),
            settings: apply_overrides(Some(self), own.collect(), true),
            level: self.level + 1,
            manifest: None,
            prototype: RefCell::new(None),
            ..*self
        }
    }

    pub fn is_object(&self) -> bool {
        self.name.starts_with(KEY_PREFIX)
    }

    /// The id that the map's editor has given it, if it is a map object.
    pub fn object_id(&self) -> Option<&str> {
        self.name.strip_prefix(KEY_PREFIX)?.split(KEY_PREFIX).nth(1)
    }

    fn of_objects(children: Vec<Rc<Self>>, place: Place) -> Self {
        let (name, settings, manifest, prototype) = Default::default();
        let node_type = NodeType::TileMap;
        Self {
            name,
            node_type,
            place,
            children,
            settings,
            level: 0,
            node_count: 0,
            height: 0,
            is_instance: false,
            is_partial: false,
            is_unknown: false,
            manifest,
            prototype,
        }
    }

    fn is_the_same_object_as(&self, other: &Self) -> bool {
        (&self.name, self.node_type) == (&other.name, other.node_type)
            && self.children.iter().map(Rc::as_ptr).eq(other.children.iter().map(Rc::as_ptr))
            && self.settings.len() == other.settings.len()
            && self.settings.iter().zip(&other.settings).all(|(ours, theirs)| ours.is_same_as(theirs))
    }
}

/// Sets the objects of a TileMap. They go after the children that its scene gives it. `field` is as for
/// [`reload_scenes`](super::reload_scenes).
pub fn place_objects(
    tree: &mut Tree,
    id: NodeId,
    objects: Vec<Rc<Blueprint>>,
    mut field: impl FnMut(NodeId, &str) -> Option<Value>,
) -> Vec<SceneEvent> {
    let old = tree.placed_objects.get(&id).cloned();
    let before = old.as_ref().map_or(&[][..], |old| &old.children);
    let is_unchanged = before.len() == objects.len()
        && before.iter().zip(&objects).all(|(old, new)| old.is_the_same_object_as(new));
    let Some(place) =
        objects.iter().chain(before).next().filter(|_| !is_unchanged).map(|first| first.place.clone())
    else {
        return Vec::new();
    };
    let new = Rc::new(Blueprint::of_objects(objects, place.clone()));
    tree.placed_objects.insert(id, new.clone());
    let is_of_the_scene = |&child: &NodeId| {
        tree.blueprint(child).is_some_and(|blueprint| blueprint.file().is_none() && !blueprint.is_object())
    };
    let after = tree.children(id).filter(is_of_the_scene).last();
    let mut reload = SceneReload::new(tree, &mut field);
    reload.update_children(
        id,
        old.as_deref().unwrap_or(&Blueprint::of_objects(Vec::new(), place)),
        &new,
        after,
    );
    reload.finish(old.is_some())
}

/// Unlinks a TileMap's live objects from its map and returns them, so that the next map's objects are created anew.
pub fn release_objects(tree: &mut Tree, id: NodeId) -> Vec<NodeId> {
    let is_object = |&child: &NodeId| tree.blueprint(child).is_some_and(|blueprint| blueprint.is_object());
    let objects: Vec<_> = tree.children(id).filter(is_object).collect();
    for &object in &objects {
        if let Some(blueprint) = tree.blueprint(object) {
            let placeholder = Blueprint::of_objects(Vec::new(), blueprint.place.clone());
            tree.set_blueprint(object, Rc::new(Blueprint { name: KEY_PREFIX.into(), ..placeholder }));
        }
    }
    tree.placed_objects.remove(&id);
    objects
}
