//! Joining the maps of a world into one. They share their tilesets, and the layers that have the same name and look.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DAffine2, DVec2, IVec2};
use hotfoot_world::map::{
    Cell, CellRect, Cells, LayerBlend, MAX_LAYERS, MAX_TILES, Map, MapLayer, MapObject, OffGridTile,
    OffGridTileOwner, OffGridTiles, PlacedText, TileGrid, TileLayer, Tiles, transform_points,
};
use hotfoot_world::{Rectangle, Value};

use super::importer::TiledTileset;
use crate::map::cells::used_tile_numbers;

/// In cells: how far from the origin a map may be.
const MAX_SHIFT: f64 = (1 << 20) as f64;

/// A layer of the world. Until the end, the indices of its objects count from its own first.
struct WorldLayer {
    layer: MapLayer,
    grid: Option<TileGrid>,
    cells: Vec<(IVec2, Cell)>,
    stamps: Vec<OffGridTile>,
    objects: Vec<MapObject>,
}

#[derive(Default)]
pub(super) struct WorldMap {
    /// The first map, with no layers or objects, which the others are fitted to.
    first: Option<Map>,
    tiles: Tiles,
    /// The first number of each external tileset, by its path and the size of the cells that it is fitted to.
    tilesets: BTreeMap<(String, Option<[u32; 2]>), u32>,
    layers: Vec<WorldLayer>,
    /// How often each map has been placed.
    copies: BTreeMap<String, usize>,
}

/// The grid that a map at that position gets, and the offset that is left once it has moved by whole cells.
fn fit(world: TileGrid, own: TileGrid, position: DVec2) -> Result<(TileGrid, IVec2, DVec2), String> {
    let grid = if world.is_orthogonal() && own.is_orthogonal() { own } else { world };
    let near = grid.cell_at(position + own.center(IVec2::ZERO));
    if near.as_dvec2().abs().max((position / world.cell_size).abs()).max_element() > MAX_SHIFT {
        return Err("it is too far from the world's origin".into());
    }
    // On a staggered grid, one of the two keeps the shifted rows shifted.
    let fits = [near, near + 1].into_iter().find_map(|shift| {
        let offset = |cell: IVec2| position + own.center(cell) - grid.center(cell + shift);
        let is_even =
            [IVec2::X, IVec2::Y].into_iter().all(|cell| offset(cell).abs_diff_eq(offset(IVec2::ZERO), 1e-6));
        let span = CellRect { low: own.span.low + shift, high: own.span.high + shift };
        is_even.then(|| (TileGrid { span, ..grid }, shift, offset(IVec2::ZERO)))
    });
    fits.ok_or_else(|| "its cells have another shape than those of the world's first map".into())
}

fn prefixed(ids: &Value, prefix: &str) -> Value {
    match ids {
        Value::Text(id) => format!("{prefix}{id}").as_str().into(),
        Value::List(items) => Value::list(items.iter().map(|item| prefixed(item, prefix))),
        other => other.clone(),
    }
}

/// Ids are unique only within a map, so they get a prefix.
fn place(object: &mut MapObject, position: DVec2, prefix: &str) {
    object.id = format!("{prefix}{}", object.id).into();
    object.center += position;
    object.points.iter_mut().for_each(|point| *point += position);
    object.shape.iter_mut().flatten().for_each(|shape| shape.translate(position));
    for field in &mut object.fields {
        field.value = transform_points(&field.value, &DAffine2::from_translation(position));
        field.object_ids = field.object_ids.as_ref().map(|ids| prefixed(ids, prefix));
    }
}

impl WorldLayer {
    fn like(layer: &MapLayer, grid: TileGrid) -> Self {
        let MapLayer { name, aliases, style, blend, tiles, .. } = layer;
        let (name, aliases, style, blend) = (name.clone(), aliases.clone(), style.clone(), blend.clone());
        let (grid, (cells, stamps, objects)) = (tiles.as_ref().map(|_| grid), Default::default());
        Self {
            layer: MapLayer { name, aliases, style, blend, ..MapLayer::default() },
            grid,
            cells,
            stamps,
            objects,
        }
    }

    fn takes(&self, layer: &MapLayer, grid: TileGrid) -> bool {
        let mode = |layer: &MapLayer| {
            layer.blend.as_ref().map(|blend| match blend {
                LayerBlend::Plain(blend) => Ok(*blend),
                LayerBlend::Shader(shader) => Err(shader.id),
            })
        };
        let ours = &self.layer;
        (&ours.name, &ours.aliases, &ours.style, mode(ours))
            == (&layer.name, &layer.aliases, &layer.style, mode(layer))
            && self.grid.map(|grid| grid.cell_size) == layer.tiles.as_ref().map(|_| grid.cell_size)
            && ours.image_layer.is_none()
            && layer.image_layer.is_none()
    }
}

impl WorldMap {
    /// Adds the tilesets that are new to the world. Returns the world's number for each of the map's.
    fn add_tiles(&mut self, map: &Map, tilesets: &[TiledTileset]) -> Result<Vec<u32>, String> {
        let mut tilesets: Vec<_> = tilesets.iter().collect();
        tilesets.sort_by_key(|tileset| tileset.first);
        let (mut numbers, start) = (vec![0; map.tiles.end() as usize], self.tiles.end());
        let mut next = start;
        for (index, tileset) in tilesets.iter().enumerate() {
            let end = tilesets.get(index + 1).map_or(map.tiles.end(), |next| next.first.min(map.tiles.end()));
            let fitted = tileset.fits_cells.then(|| map.grid.cell_size.as_uvec2().to_array());
            let first = tileset
                .path
                .clone()
                .map_or(next, |path| *self.tilesets.entry((path, fitted)).or_insert(next));
            (tileset.first..end).zip(first..).for_each(|(own, shared)| numbers[own as usize] = shared);
            next += if first == next { end.saturating_sub(tileset.first) } else { 0 };
        }
        if next > MAX_TILES {
            return Err(format!("the world's tilesets have too many tiles: the limit is {MAX_TILES}"));
        }
        let renumber = |own: u32| numbers.get(own as usize).copied().unwrap_or(0);
        for (own, &shared) in (0..).zip(&numbers).filter(|&(_, &shared)| shared >= start) {
            if let Some(mut tile) = map.tiles.get(own).cloned() {
                tile.frames.iter_mut().for_each(|(number, _)| *number = renumber(*number));
                self.tiles.insert(shared, tile);
            }
        }
        let sets =
            map.tiles.terrain_sets.iter().filter(|set| set.numbers().any(|own| renumber(own) >= start));
        self.tiles.terrain_sets.extend(sets.map(|set| set.renumbered(renumber)));
        Ok(numbers)
    }

    pub fn add(
        &mut self,
        path: &str,
        position: DVec2,
        mut map: Map,
        tilesets: &[TiledTileset],
    ) -> Result<(), String> {
        let numbers = self.add_tiles(&map, tilesets)?;
        let renumber = |own: u32| numbers.get(own as usize).copied().unwrap_or(0);
        let (grid, shift, offset) =
            fit(self.first.as_ref().map_or(map.grid, |first| first.grid), map.grid, position)?;
        let copy = self.copies.entry(path.into()).and_modify(|count| *count += 1).or_default();
        let prefix = format!("{}:{copy}:", path.replace('/', ":"));
        map.objects.iter_mut().for_each(|object| place(object, position, &prefix));
        let (mut objects, mut layers) =
            (std::mem::take(&mut map.objects).into_iter(), std::mem::take(&mut map.layers));
        for layer in &mut layers {
            let moves_whole = if layer.image_layer.is_some() { position } else { DVec2::ZERO };
            layer.style.offset += if layer.tiles.is_some() { offset } else { moves_whole };
        }
        for (index, layer) in self.join(&layers, grid).into_iter().zip(layers) {
            let MapLayer { tiles, texts, off_grid_tiles: stamps, objects: own, image_layer, .. } = layer;
            let joined = &mut self.layers[index];
            joined.layer.image_layer = image_layer;
            joined.grid.iter_mut().for_each(|ours| ours.span = ours.span.union(grid.span));
            for (cells, at) in
                tiles.iter().flat_map(|tiles| tiles.cells.used().into_iter().map(|at| (&tiles.cells, at)))
            {
                joined.cells.push((at + shift, cells.get(at).with_number(renumber(cells.get(at).number()))));
            }
            let (first, moved) = (joined.objects.len(), DAffine2::from_translation(position));
            let index = |object: usize| object - own.start + first;
            joined.stamps.extend(stamps.all().iter().map(|stamp| OffGridTile {
                number: renumber(stamp.number),
                placement: moved * stamp.placement,
                ..with_object_index(stamp, index)
            }));
            let text = |it: PlacedText| PlacedText {
                placement: moved * it.placement,
                object: index(it.object),
                ..it
            };
            joined.layer.texts.extend(texts.into_iter().map(text));
            joined.objects.extend(objects.by_ref().take(own.len()));
        }
        if self.layers.len() > MAX_LAYERS {
            return Err(format!("a world has at most {MAX_LAYERS} different layers"));
        }
        let bounds = Rectangle { position: map.bounds.position + position, ..map.bounds };
        let first = self.first.get_or_insert(Map { grid, bounds, ..map });
        let low = first.bounds.position.min(bounds.position);
        let high = (first.bounds.position + first.bounds.size).max(bounds.position + bounds.size);
        first.bounds = Rectangle { position: low, size: high - low };
        // Only orthogonal maps may differ in the size of their cells.
        let scale = grid.cell_size / first.grid.cell_size;
        let [low, high] = [grid.span.low, grid.span.high].map(|corner| corner.as_dvec2() * scale);
        first.grid.span =
            first.grid.span.union(CellRect { low: low.floor().as_ivec2(), high: high.ceil().as_ivec2() });
        first.grid.span.check_size()
    }

    /// Finds or adds the world's layer for each of a map's, in their order. New ones go as high as that allows.
    fn join(&mut self, layers: &[MapLayer], grid: TileGrid) -> Vec<usize> {
        let (mut indices, mut next) = (Vec::new(), 0);
        for end in 0..=layers.len() {
            let found = match layers.get(end) {
                Some(layer) => (next..self.layers.len()).find(|&index| self.layers[index].takes(layer, grid)),
                None => Some(self.layers.len()),
            };
            let Some(found) = found else { continue };
            let new = &layers[indices.len()..end];
            self.layers.splice(found..found, new.iter().map(|layer| WorldLayer::like(layer, grid)));
            next = found + new.len() + 1;
            indices.extend(found..next);
        }
        indices
    }

    pub fn finish(self) -> Result<Map, String> {
        let mut map = self.first.ok_or("this world has no map that loads")?;
        for WorldLayer { mut layer, grid, cells: painted, stamps, objects } in self.layers {
            if let Some(grid) = grid {
                grid.span.check_size()?;
                let mut cells = Cells::new(grid.span);
                painted.iter().for_each(|&(at, cell)| cells.set(at, cell));
                let (palette, used) =
                    (1..self.tiles.end(), used_tile_numbers(painted.iter().map(|it| &it.1), &self.tiles));
                layer.tiles = Some(TileLayer {
                    grid,
                    cells,
                    palette,
                    used,
                    uses_off_grid_tiles: false,
                    is_int_grid: false,
                });
            }
            let first = map.objects.len();
            layer.objects = first..first + objects.len();
            layer.texts.iter_mut().for_each(|text| text.object += first);
            layer.off_grid_tiles = OffGridTiles::new(
                stamps.iter().map(|it| with_object_index(it, |index| index + first)).collect(),
            );
            map.objects.extend(objects);
            map.layers.push(layer);
        }
        Ok(Map { tiles: Rc::new(self.tiles), ..map })
    }
}

fn with_object_index(stamp: &OffGridTile, new: impl Fn(usize) -> usize) -> OffGridTile {
    match stamp.owner {
        OffGridTileOwner::Object(index) => {
            OffGridTile { owner: OffGridTileOwner::Object(new(index)), ..*stamp }
        }
        _ => *stamp,
    }
}
