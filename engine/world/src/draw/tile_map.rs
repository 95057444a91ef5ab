//! Draws a TileMap, with view culling, parallax and y-sorting.

use std::ops::Range;
use std::rc::Rc;

use glam::{DAffine2, DVec2, IVec2, Vec4};

use super::brush::Brush;

use super::quad::{Fill, sort_key};
use super::quad_list::MAX_QUADS;
use super::styles::Styles;
use crate::map::{
    Cell, CellRect, Cells, ImageLayer, Map, MapLayer, OffGridTileOwner, Tile, TileArt, TileLayer, to_map,
};
use crate::{TileMap, Tree};

/// A map's layers are drawn in two parts, with its children between them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LayerRange {
    /// Up to the topmost layer whose objects become nodes. If there is none, all of them.
    Under,
    Over,
}

pub(super) struct MapPainter<'a> {
    pub tree: &'a Tree,
    /// In the node's space.
    pub brush: Brush<'a>,

    pub styles: &'a mut Styles,

    /// Whether a y-sort is in progress, so that every quad must be put in a run.
    pub sorts: bool,
}

/// One layer in one frame.
struct LayerPass<'a, 'p> {
    painter: &'a mut MapPainter<'p>,
    map: &'a Map,
    layer: &'a MapLayer,
    to_pixels: DAffine2,
    tint: Vec4,
    /// The corners of the box round the view, in the layer.
    view: (DVec2, DVec2),
    /// The sort key of tiles that lie flat on the ground.
    flat_key: i64,
    /// The image last used.
    path: Option<&'a Rc<str>>,
    /// Its index and size, if it is loaded.
    image: Option<(u32, DVec2)>,
}

fn layers_of(node: &TileMap, map: &Map, part: LayerRange) -> Range<usize> {
    let (count, split) = (map.layers.len(), node.children_layer.map_or(map.layers.len(), |index| index + 1));
    if part == LayerRange::Under { 0..split.min(count) } else { split.min(count)..count }
}

impl MapPainter<'_> {
    pub fn draw(&mut self, node: &TileMap, part: LayerRange) {
        let Some(map) = node.map() else { return };
        let half = self.brush.quads.target_size() / 2.0;
        let center = to_map(&self.brush.to_pixels, half);
        if center == DVec2::MAX || !center.is_finite() {
            return;
        }
        let (extent, style) = (self.brush.to_pixels.matrix2.inverse().abs() * half, self.brush.quads.style);
        let lowest = map.tile_layers().next().map(|(index, ..)| index);
        for index in layers_of(node, map, part).filter(|&index| map.layers[index].style.visible) {
            let layer = &map.layers[index];
            let slide = (1.0 - layer.style.parallax) * (center - map.parallax_origin);
            // Parallax moves a layer by whole pixels, as scrolling does, so that its texels keep their sizes.
            let slide = DAffine2::from_translation((self.brush.to_pixels.matrix2 * slide).round());
            let to_pixels = slide * self.brush.to_pixels * DAffine2::from_translation(layer.style.offset);
            let (center, tint) = (to_map(&to_pixels, half), self.brush.tint * layer.style.tint.to_vec4());
            let (view, flat_key) = (
                (center - extent, center + extent),
                if part == LayerRange::Under { i64::MIN } else { i64::MAX },
            );
            if let Some(blend) = &layer.blend {
                self.brush.quads.style = self.styles.blended(style, blend);
            }
            let mut pass = LayerPass {
                painter: self,
                map,
                layer,
                to_pixels,
                tint,
                view,
                flat_key,
                path: None,
                image: None,
            };
            layer.image_layer.iter().for_each(|backdrop| pass.backdrop(backdrop));
            pass.stamps(node, &node.cells()[index]);
            layer
                .tiles
                .iter()
                .for_each(|tiles| pass.cells(tiles, &node.cells()[index], lowest == Some(index)));
            pass.painter.brush.quads.style = style;
            pass.texts(node);
        }
    }
}

impl<'a> LayerPass<'a, '_> {
    fn backdrop(&mut self, backdrop: &'a ImageLayer) {
        let Some((image, size)) = self.image(&backdrop.image) else { return };
        let (min, max) =
            backdrop.clip.map_or((DVec2::MIN, DVec2::MAX), |clip| (clip.position, clip.position + clip.size));
        let (low, high) = (self.view.0.max(min) / size, self.view.1.min(max) / size);
        let (low, high) = (low.floor().as_ivec2(), high.ceil().as_ivec2());
        let (low, high) = (
            IVec2::select(backdrop.repeats, low, IVec2::ZERO),
            IVec2::select(backdrop.repeats, high, IVec2::ONE),
        );
        for at in (CellRect { low, high }).cells().take(if low.x < high.x { MAX_QUADS } else { 0 }) {
            let corner = at.as_dvec2() * size;
            let (from, to) = (corner.max(min), (corner + size).min(max));
            if from.cmplt(to).all() {
                let fill =
                    Fill::Image { image, from: (from - corner).as_vec2(), to: (to - corner).as_vec2() };
                self.add(Cell::EMPTY.flipped_into(from, to - from), self.tint, fill, None);
            }
        }
    }

    fn stamps(&mut self, node: &TileMap, cells: &Cells) {
        for stamp in self.layer.off_grid_tiles.query_aabb(self.view.0, self.view.1) {
            let (shows, stands) = match stamp.owner {
                OffGridTileOwner::Layer => (true, false),
                OffGridTileOwner::Cell(at) => (
                    self.layer.tiles.as_ref().is_some_and(|tiles| tiles.cells.get(at) == cells.get(at)),
                    false,
                ),
                OffGridTileOwner::Object(index) => (node.scene_of(&self.map.objects[index]).is_none(), true),
            };
            if let Some(tile) = self.current_tile(stamp.number).filter(|_| shows) {
                let (low, high) = stamp.bounds();
                let foot =
                    (stands || self.layer.style.y_sort).then(|| DVec2::new((low.x + high.x) / 2.0, high.y));
                self.tile(tile, stamp.placement, self.tint * Vec4::ONE.with_w(stamp.alpha), foot);
            }
        }
    }

    fn cells(&mut self, tiles: &TileLayer, cells: &Cells, is_lowest: bool) {
        let (grid, reach) = (tiles.grid, self.map.tiles.max_bounds());
        // A tile that is turned on a hexagon reaches further, and so does a slanted cell.
        let more =
            if grid.is_orthogonal() { DVec2::ZERO } else { (reach.1 - reach.0) / 4.0 + grid.half_extents() };
        let span = grid.cells_within(
            self.view.0 - reach.1 - DVec2::Y * grid.cell_size.y - more,
            self.view.1 - reach.0 + more,
        );
        grid.in_draw_order(span, self.map.draw_order, |at| {
            let cell = cells.get(at);
            if let Some(tile) = self.current_tile(cell.number())
                && !(tiles.uses_off_grid_tiles && cell == tiles.cells.get(at))
            {
                let (bottom_left, is_tall) = (grid.bottom_left(at), tile.size.y > grid.cell_size.y);
                let foot = if grid.is_orthogonal() {
                    (self.layer.style.y_sort || is_tall).then_some(bottom_left)
                } else {
                    // Here the ground is often made of blocks, which are taller than their cells too.
                    let is_ground = is_lowest && tile.shapes.is_empty();
                    (self.layer.style.y_sort || (is_tall && !is_ground)).then(|| grid.center(at))
                };
                self.tile(tile, grid.placement(tile, cell, bottom_left), self.tint, foot);
            }
        });
    }

    fn texts(&mut self, node: &TileMap) {
        for placed in &self.layer.texts {
            let object = &self.map.objects[placed.object];
            if node.scene_of(object).is_none() {
                let Brush { quads, glyphs, images, seconds, finer, z, .. } = &mut self.painter.brush;
                let (start, z) = (quads.len(), *z + i64::from(self.layer.style.z));
                let finer = finer.as_mut().map(|(quads, scale)| (&mut **quads, *scale));
                Brush {
                    quads,
                    glyphs,
                    images,
                    seconds: *seconds,
                    finer,
                    to_pixels: self.to_pixels * placed.placement,
                    tint: self.tint,
                    z,
                }
                .map_text(self.painter.tree, &placed.text, object.size);
                self.end_run(
                    start,
                    self.layer.style.y_sort.then(|| placed.placement.transform_point2(object.size)),
                );
            }
        }
    }

    #[inline]
    fn current_tile(&self, number: u32) -> Option<&'a Tile> {
        // Half a millisecond keeps a frame that ends exactly on a tick from ending on either side of it.
        self.map.tiles.animated_tile(number, (self.painter.brush.seconds * 1000.0 + 0.5) as u64)
    }

    #[inline]
    fn image(&mut self, path: &'a Rc<str>) -> Option<(u32, DVec2)> {
        if self.path.is_none_or(|known| !Rc::ptr_eq(known, path)) {
            (self.path, self.image) =
                (Some(path), self.painter.brush.images.by_path(self.painter.tree, path));
        }
        self.image
    }

    #[inline]
    fn tile(&mut self, tile: &'a Tile, placement: DAffine2, tint: Vec4, foot: Option<DVec2>) {
        match &tile.art {
            TileArt::None => {}
            TileArt::SolidColor(color) => self.add(placement, tint * color.to_vec4(), Fill::Solid, foot),
            TileArt::Image { path, region } => {
                let Some((image, image_size)) = self.image(path) else { return };
                // The image's edge may cut a tile short.
                let (from, size) = (region.position, region.size.min(image_size - region.position));
                if size.min_element() > 0.0 {
                    let fill = Fill::Image { image, from: from.as_vec2(), to: (from + size).as_vec2() };
                    self.add(placement * DAffine2::from_scale(size / region.size), tint, fill, foot);
                }
            }
        }
    }

    /// `foot` is the y-sort origin of a tile that stands up.
    #[inline]
    fn add(&mut self, placement: DAffine2, tint: Vec4, fill: Fill, foot: Option<DVec2>) {
        // Adjacent tiles compute a shared corner from the same numbers, which leaves no seam.
        let corner = |side: DVec2| self.to_pixels.transform_point2(placement.translation + side);
        let corners = [corner(DVec2::ZERO), corner(placement.x_axis), corner(placement.y_axis)];
        let Brush { quads, z, .. } = &mut self.painter.brush;
        let start = quads.len();
        quads.add(corners, tint, fill, *z + i64::from(self.layer.style.z));
        self.end_run(start, foot);
    }

    /// In a y-sort, the quads from `start` on sort as one.
    #[inline]
    fn end_run(&mut self, start: usize, foot: Option<DVec2>) {
        if self.painter.sorts {
            let key = foot.map_or(self.flat_key, |foot| sort_key(self.to_pixels.transform_point2(foot).y));
            let quads = &mut self.painter.brush.quads;
            quads.add_run(key, start..quads.len());
        }
    }
}
