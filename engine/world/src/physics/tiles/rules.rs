//! Turns tiles and map objects into collision shapes, by a TileMap's `collision` rules. All coordinates are in the
//! map's local space.

use std::rc::Rc;

use glam::{DAffine2, DVec2, IVec2};

use crate::collision::{DISTANCE_EPSILON, Shape, ShapeGeometry};
use crate::map::{
    Cell, CellRect, Cells, Map, MapLayer, MapShape, OffGridTile, OffGridTileOwner, Tile, TileLayer,
};
use crate::{Solidity, TileMap};

/// A callback that receives each shape with its transform and solidity.
pub(super) type ShapeSink<'a> = &'a mut dyn FnMut(&ShapeGeometry, DAffine2, Solidity);

/// A TileMap's settings, without its cells.
pub(in crate::physics) struct TileCollisionRules {
    pub node: TileMap,
    pub map: Rc<Map>,
    /// The tile layers that can collide, each with its rule from `collision`.
    pub layers: Vec<(usize, Option<Solidity>)>,
    /// The bounding box of every tile's shapes, relative to the bottom left of its cell.
    pub tile_bounds: (DVec2, DVec2),
    /// A cell of the map's grid, about its centre.
    pub cell_shape: ShapeGeometry,
    /// The most convex colliders that one cell makes.
    pub max_colliders: usize,
    pub has_areas: bool,
}

/// A parallax layer scrolls away from its shapes, so it collides only if `collision` names it.
fn layer_rule(node: &TileMap, layer: &MapLayer) -> Option<Solidity> {
    node.solidity(layer.names()).or((layer.style.parallax != DVec2::ONE).then_some(Solidity::None))
}

impl TileCollisionRules {
    pub fn new(node: &TileMap) -> Option<Self> {
        let map = node.map()?.clone();
        let (mut reach, mut max_colliders) = ((DVec2::ZERO, DVec2::ZERO), 1);
        let mut has_areas = node.collision.iter().any(|(_, rule)| *rule == Solidity::Area);
        let mut tiles_collide = false;
        for tile in map.tiles.iter() {
            tiles_collide |= !tile.shapes.is_empty() || node.solidity(&tile.classes).is_some();
            max_colliders =
                max_colliders.max(1 + tile.shapes.iter().map(MapShape::convex_part_count).sum::<usize>());
            for shape in &tile.shapes {
                has_areas |= shape.class.as_deref() == Some("area");
                for flips in (0..16).step_by(if map.grid.is_hexagonal() { 1 } else { 2 }) {
                    let placement =
                        map.grid.placement(tile, Cell(flips << 28), DVec2::ZERO) * shape.transform;
                    shape.geometry.hulls(&placement, |hull| {
                        let (low, high) =
                            (hull.center() - hull.half_extents(), hull.center() + hull.half_extents());
                        reach = (reach.0.min(low), reach.1.max(high));
                    });
                }
            }
        }
        let layers = map.tile_layers().map(|(index, layer, _)| (index, layer_rule(node, layer)));
        let layers =
            layers.filter(|(_, rule)| rule.map_or(tiles_collide, |rule| rule != Solidity::None)).collect();
        let cell_shape = match map.grid.is_orthogonal() {
            true => ShapeGeometry::RoundedBox { half: map.grid.cell_size / 2.0, radius: 0.0 },
            false => Shape::Polygon(&map.grid.outline()).geometry().ok()?,
        };
        Some(Self {
            node: node.clone(),
            map,
            layers,
            tile_bounds: reach,
            cell_shape,
            max_colliders,
            has_areas,
        })
    }

    pub fn is_up_to_date(&self, node: &TileMap) -> bool {
        node.map().is_some_and(|map| Rc::ptr_eq(map, &self.map))
            && (&node.collision, &node.objects) == (&self.node.collision, &self.node.objects)
    }

    /// The box round all that a cell of a layer can collide with, in square space and from the cell's top left there.
    pub fn cell_bounds(&self, index: usize) -> (DVec2, DVec2) {
        let (offset, TileLayer { grid, .. }) = self.layer(index);
        let (to_square, half) = (grid.projection().inverse(), grid.half_extents());
        // One of these two is shifted, if any are.
        let boxes = [IVec2::ZERO, IVec2::ONE].map(|at| {
            let (foot, center) = (offset + grid.bottom_left(at), offset + grid.center(at));
            let corners = (
                (foot + self.tile_bounds.0).min(center - half),
                (foot + self.tile_bounds.1).max(center + half),
            );
            let (low, high) = transformed(&to_square, corners);
            (low - grid.corner(at), high - grid.corner(at))
        });
        (boxes[0].0.min(boxes[1].0), boxes[0].1.max(boxes[1].1))
    }

    pub fn layer(&self, index: usize) -> (DVec2, &TileLayer) {
        let layer = &self.map.layers[index];
        (layer.style.offset, layer.tiles.as_ref().expect("only tile layers are listed"))
    }

    /// The shapes of a block of one layer. Full cells of equal solidity are merged into rectangles (greedy meshing).
    pub fn shapes_in(
        &self,
        (index, rule): (usize, Option<Solidity>),
        cells: &Cells,
        span: CellRect,
        sink: ShapeSink,
    ) {
        let (offset, TileLayer { grid, .. }) = self.layer(index);
        let whole_cell = |at: IVec2| {
            let cell = cells.get(at);
            let tile = self.map.tiles.get(cell.number())?;
            let rule = self.node.solidity(&tile.classes).or(rule);
            let bottom_left = offset + grid.bottom_left(at);
            let mut whole = rule;
            self.own_shapes(tile, rule, &mut |figure, inner, solidity| {
                let fills = grid.is_orthogonal()
                    && tile.size == grid.cell_size
                    && tile.offset == DVec2::ZERO
                    && (tile.size.x == tile.size.y || !cell.has(Cell::FLIP_DIAGONAL))
                    && is_unit_square(figure, inner);
                if !fills || *whole.get_or_insert(solidity) != solidity {
                    sink(figure, grid.placement(tile, cell, bottom_left) * inner, solidity);
                }
            });
            whole.filter(|&rule| rule != Solidity::None)
        };
        let mut whole: Vec<_> = span.cells().map(whole_cell).collect();
        if grid.stagger().is_some() {
            for (at, solidity) in span.cells().zip(whole).filter_map(|(at, whole)| Some((at, whole?))) {
                sink(&self.cell_shape, DAffine2::from_translation(offset + grid.center(at)), solidity);
            }
            return;
        }
        let projection = grid.projection();
        let width = span.size().x as usize;
        for start in 0..whole.len() {
            let Some(solidity) = whole[start] else { continue };
            let is_alike = |cell: &&Option<Solidity>| **cell == Some(solidity);
            let across = whole[start..(start / width + 1) * width].iter().take_while(is_alike).count();
            // Each row of one-way cells is a separate platform.
            let max_rows = if solidity == Solidity::OneWay { 1 } else { usize::MAX };
            let rows = whole[start..].chunks_mut(width).take(max_rows).map(|row| &mut row[..across]);
            let down = rows
                .take_while(|row| row.iter().all(|cell| is_alike(&cell)))
                .map(|row| row.fill(None))
                .count();
            let corner = grid.corner(span.low + IVec2::new((start % width) as i32, (start / width) as i32));
            let half = DVec2::new(across as f64, down as f64) * grid.cell_size / 2.0;
            let figure = ShapeGeometry::RoundedBox { half, radius: 0.0 };
            let center = offset + projection.transform_point2(corner) + projection.matrix2 * half;
            sink(&figure, DAffine2::from_mat2_translation(projection.matrix2, center), solidity);
        }
    }

    /// The shapes drawn on a tile, in its unit square. A one-way cell has none, or they would block what passes
    /// through it.
    fn own_shapes(&self, tile: &Tile, rule: Option<Solidity>, sink: ShapeSink) {
        for shape in tile.shapes.iter().filter(|_| !matches!(rule, Some(Solidity::OneWay | Solidity::None))) {
            let by_its_name = || Solidity::from_name(shape.class.as_deref()?);
            match self.node.solidity(&shape.class).or_else(by_its_name).unwrap_or(Solidity::Solid) {
                Solidity::None => {}
                solidity => sink(&shape.geometry, shape.transform, solidity),
            }
        }
    }

    /// The shapes of the objects that have not become nodes.
    pub fn object_shapes(&self, sink: ShapeSink) {
        for layer in &self.map.layers {
            let shift = DAffine2::from_translation(layer.style.offset);
            let rule_of = |index: usize| {
                let object = &self.map.objects[index];
                let is_node = self.node.scene_of(object).is_some();
                is_node
                    .then_some(Solidity::None)
                    .or(self.node.solidity(object.kind()))
                    .or(layer_rule(&self.node, layer))
            };
            let collides = |rule: &Solidity| *rule != Solidity::None;
            for index in layer.objects.clone() {
                if let (Some(Ok(shape)), Some(rule)) =
                    (&self.map.objects[index].shape, rule_of(index).filter(collides))
                {
                    sink(&shape.geometry, shape.transform, rule);
                }
            }
            for &OffGridTile { number, placement, owner, .. } in layer.off_grid_tiles.all() {
                if let (OffGridTileOwner::Object(index), Some(tile)) = (owner, self.map.tiles.get(number)) {
                    self.own_shapes(tile, rule_of(index), &mut |figure, inner, solidity| {
                        sink(figure, shift * placement * inner, solidity)
                    });
                }
            }
        }
    }
}

fn is_unit_square(figure: &ShapeGeometry, transform: DAffine2) -> bool {
    let ShapeGeometry::RoundedBox { half, radius: 0.0 } = *figure else { return false };
    let is_at =
        |corner: DVec2, wanted| transform.transform_point2(corner).abs_diff_eq(wanted, DISTANCE_EPSILON);
    is_at(-half, DVec2::ZERO) && is_at(half, DVec2::ONE)
}

/// The corners of the AABB of a transformed box.
#[inline]
pub(super) fn transformed(transform: &DAffine2, (low, high): (DVec2, DVec2)) -> (DVec2, DVec2) {
    let (center, extent) =
        (transform.transform_point2((low + high) / 2.0), transform.matrix2.abs() * (high - low) / 2.0);
    (center - extent, center + extent)
}
