//! The TileMap node: a loaded map, the cells that scripts have changed, and their merge on hot reload.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use glam::{DVec2, IVec2};
use rustc_hash::FxBuildHasher;

use super::body::BodySettings;
use super::node_class::NodeClass;
use crate::map::{Cell, CellRect, Cells, MAX_SIDE, Map, MapObject};

/// The kind of collision that the `collision` property gives a layer or a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Solidity {
    Solid,
    OneWay,
    Area,
    None,
}

impl Solidity {
    const ALL: [Self; 4] = [Self::Solid, Self::OneWay, Self::Area, Self::None];
    pub const NAMES: &[&str] = &["solid", "one_way", "area", "none"];

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|known| *known == name).map(|index| Self::ALL[index])
    }
}

/// A table property's names and values, in order.
pub(crate) type NameTable<T> = Rc<[(Rc<str>, T)]>;

#[derive(Clone, Debug, Default)]
pub struct TileMap {
    pub body: BodySettings,
    pub file: Option<Rc<str>>,
    pub level: Option<Rc<str>>,
    /// In place of `file`.
    pub tileset: Option<Rc<str>>,
    pub tile_size: Option<DVec2>,
    pub(crate) tile_layers: Rc<[Rc<str>]>,
    pub collision: NameTable<Solidity>,
    /// The scene file of each class.
    pub objects: NameTable<Rc<str>>,
    /// The map that `file` and `level`, or `tileset`, last loaded.
    map: Option<Rc<Map>>,
    /// The file that `map` was loaded from.
    map_file: Option<Rc<str>>,
    /// The cells of each layer, including the changes made by scripts.
    cells: Vec<Cells>,
    /// An incremental (Zobrist) hash of those changes, independent of their order.
    edits_hash: u64,
    /// The topmost layer with an object that becomes a node.
    pub(crate) children_layer: Option<usize>,
}

impl Hash for TileMap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.body, &self.file, &self.level, &self.collision, &self.objects, self.edits_hash).hash(state);
        let span = self.map.as_ref().map(|map| (map.grid.span.low, map.grid.span.high));
        (
            &self.tileset,
            self.tile_size.map(|size| size.to_array().map(f64::to_bits)),
            &self.tile_layers,
            span,
        )
            .hash(state);
    }
}

impl TileMap {
    pub fn map(&self) -> Option<&Rc<Map>> {
        self.map.as_ref()
    }

    /// The cells of each layer.
    pub fn cells(&self) -> &[Cells] {
        &self.cells
    }

    /// The layers of a map that is made from `tileset`.
    pub fn tile_layers(&self) -> Rc<[Rc<str>]> {
        if self.tile_layers.is_empty() { ["Tiles".into()].into() } else { self.tile_layers.clone() }
    }

    /// Switches to this map. If it is a new version of the current one, cells that scripts have changed are preserved,
    /// unless the file changed them too.
    pub fn load(&mut self, map: Option<Rc<Map>>) {
        if let Some((old, new)) =
            self.map.clone().zip(map.as_ref()).filter(|(old, new)| old.grows && new.grows)
        {
            return self.keep_cells(&old, new);
        }
        let layers = map.iter().flat_map(|map| &map.layers);
        let cells =
            layers.map(|layer| layer.tiles.as_ref().map(|tiles| tiles.cells.clone()).unwrap_or_default());
        let live = std::mem::replace(&mut self.cells, cells.collect());
        let is_same_file = std::mem::replace(&mut self.map_file, self.file.clone()) == self.file;
        let old = std::mem::replace(&mut self.map, map.clone());
        self.edits_hash = 0;
        self.find_children_layer();
        let Some((old, new)) = old.zip(map).filter(|(old, new)| is_same_file && old.name == new.name) else {
            return;
        };
        for (index, layer, before) in old.tile_layers() {
            let has_same_name = |other: &(_, &crate::map::MapLayer, _)| other.1.name == layer.name;
            let rank = old.tile_layers().filter(has_same_name).take_while(|other| other.0 < index).count();
            let Some((new_index, _, after)) = new.tile_layers().filter(has_same_name).nth(rank) else {
                continue;
            };
            let renumbered = |cell: Cell| match cell.is_empty() {
                true => Cell::EMPTY,
                false => cell.with_number(cell.number() - before.palette.start + after.palette.start),
            };
            for at in live[index].differences(&before.cells) {
                let cell = renumbered(live[index].get(at));
                let exists = after.palette.contains(&cell.number()) && new.tiles.get(cell.number()).is_some();
                let is_unedited = renumbered(before.cells.get(at)) == after.cells.get(at);
                if (cell.is_empty() || exists) && is_unedited && after.grid.span.contains(at) {
                    self.set_cell(new_index, at, cell);
                }
            }
        }
    }

    /// Gives a map that has grown another tileset or other layers. Each layer keeps the cells of the one with its name.
    fn keep_cells(&mut self, old: &Map, new: &Map) {
        self.map = Some(Rc::new(new.with_span(old.grid.span)));
        if old.layers.iter().map(|layer| &layer.name).eq(new.layers.iter().map(|layer| &layer.name)) {
            return;
        }
        let live = std::mem::replace(&mut self.cells, vec![Cells::default(); new.layers.len()]);
        self.edits_hash = 0;
        for (index, layer) in new.layers.iter().enumerate() {
            self.cells[index].grow(old.grid.span);
            if let Some(before) = old.layers.iter().position(|other| other.name == layer.name) {
                live[before].used().into_iter().for_each(|at| self.set_cell(index, at, live[before].get(at)));
            }
        }
    }

    /// Makes room for these cells, if the map is one that grows.
    pub(crate) fn grow(&mut self, cells: impl Iterator<Item = IVec2>) -> Result<(), String> {
        let Some(map) = self.map.as_ref().filter(|map| map.grows) else { return Ok(()) };
        let mut span = map.grid.span;
        for at in cells {
            if at != at.clamp(IVec2::splat(-MAX_SIDE), IVec2::splat(MAX_SIDE)) {
                return Err(format!(
                    "the cell {}, {} is more than {MAX_SIDE} from the map's origin",
                    at.x, at.y
                ));
            }
            span = span.union(CellRect { low: at, high: at + 1 });
        }
        if span != map.grid.span {
            span.check_size()?;
            self.map = Some(Rc::new(map.with_span(span)));
            self.cells.iter_mut().for_each(|cells| cells.grow(span));
        }
        Ok(())
    }

    pub(crate) fn find_children_layer(&mut self) {
        self.children_layer = self.map.as_ref().and_then(|map| {
            let becomes_node = |object| self.scene_of(object).is_some();
            map.layers.iter().rposition(|layer| map.objects[layer.objects.clone()].iter().any(becomes_node))
        });
    }

    /// `at` must be within the layer.
    pub(crate) fn set_cell(&mut self, layer: usize, at: IVec2, cell: Cell) {
        // Hashing twice keeps neighbouring cells' digests from cancelling out.
        let digest = |cell: Cell| FxBuildHasher.hash_one(FxBuildHasher.hash_one((layer, at, cell)));
        self.edits_hash ^= digest(self.cells[layer].get(at)) ^ digest(cell);
        self.cells[layer].set(at, cell);
    }

    /// Returns the `collision` entry for the first of these names that has one.
    pub fn solidity<'a>(&self, names: impl IntoIterator<Item = &'a Rc<str>>) -> Option<Solidity> {
        names.into_iter().find_map(|name| look_up(&self.collision, name).copied())
    }

    /// Returns the scene that the `objects` property instantiates for an object.
    pub fn scene_of(&self, object: &MapObject) -> Option<&Rc<str>> {
        look_up(&self.objects, object.kind()?)
    }
}

fn look_up<'a, T>(table: &'a NameTable<T>, name: &str) -> Option<&'a T> {
    table.iter().find(|(known, _)| **known == *name).map(|(_, value)| value)
}

impl NodeClass for TileMap {
    const HELP: &'static str =
        "A level from Tiled or LDtk, or tiles that a script sets. Its top left is the node's origin.";
    super::node_class::is_a_body!();
}
