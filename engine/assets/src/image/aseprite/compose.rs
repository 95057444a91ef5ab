//! Composites the layers of each Aseprite frame, and packs the frames into a sprite sheet.

use std::borrow::Cow;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, UVec2, uvec2};
use hotfoot_world::FrameGrid;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use super::blend::{LayerBlendMode, Pixel, blend, multiply_u8};
use super::error::{AsepriteResult, corrupt};
use super::parse::{AsepriteFile, AsepriteFrame, AsepriteLayer, AsepriteTileset, Cel, CelContent};
use crate::{Image, ImageError};

/// The most pixels in the visible cels of all frames: four full layers on the largest sheet, or a few seconds' work.
const MAX_CEL_PIXELS: u64 = 1 << 28;

pub(super) fn sprite_sheet(document: &AsepriteFile, grid: FrameGrid) -> AsepriteResult<Image> {
    let (size, cells) = (document.size, uvec2(grid.columns, grid.count.div_ceil(grid.columns)));
    let stacks = sort_layers(document)?;
    let mut compositor = Compositor { document, tiles: BTreeMap::new() };
    let width = (size.x * cells.x) as usize;
    let mut sheet = vec![[0; 4]; area(size * cells)];
    for (number, (frame, stack)) in (0..).zip(document.frames.iter().zip(&stacks)) {
        let corner = uvec2(number % cells.x, number / cells.x) * size;
        let canvas = compositor.flatten(frame, stack, None)?;
        for (y, row) in (corner.y as usize..).zip(canvas.chunks(size.x as usize)) {
            sheet[y * width + corner.x as usize..][..row.len()].copy_from_slice(row);
        }
    }
    Ok(Image::new(size.x * cells.x, size.y * cells.y, sheet.into_flattened()))
}

fn area(size: UVec2) -> usize {
    size.x as usize * size.y as usize
}

/// The layers of each flattened group (`None` is the frame itself), from the bottom up. The sort key is the layer's
/// index plus its cel's z-index, then that z-index to break ties, then the layer's index.
type LayerOrder = BTreeMap<Option<usize>, BTreeSet<(i64, i16, usize)>>;

/// Sorts each frame's layers. It fails if compositing them would take too long.
fn sort_layers(document: &AsepriteFile) -> AsepriteResult<Vec<LayerOrder>> {
    let tile_pixels = |set: &AsepriteTileset| u64::from(set.count) * area(set.tile_size) as u64;
    let mut work = document.tilesets.values().map(tile_pixels).fold(0, u64::saturating_add);
    let mut stacks = Vec::new();
    for frame in &document.frames {
        let mut stack = LayerOrder::new();
        for (&index, cel) in frame.cels.iter().filter(|&(&index, _)| document.layers[index].is_visible) {
            let tileset = document.layers[index].tileset.and_then(|id| document.tilesets.get(&id));
            let each = tileset.map_or(1, |set| area(set.tile_size).max(1));
            work = work.saturating_add(area(cel.size) as u64 * each as u64);
            let mut member = Some((index, cel.z_index));
            while let Some((index, z)) = member {
                let group = document.layers[index].parent.filter(|_| document.flattens_groups);
                stack.entry(group).or_default().insert((index as i64 + i64::from(z), z, index));
                member = group.map(|group| (group, 0));
            }
        }
        work = work.saturating_add((stack.len().saturating_sub(1) * area(document.size)) as u64);
        if work > MAX_CEL_PIXELS {
            return Err(ImageError::Unsupported(format!("more than {MAX_CEL_PIXELS} pixels in its cels")));
        }
        stacks.push(stack);
    }
    Ok(stacks)
}

fn decompress(data: &[u8], length: usize) -> AsepriteResult<Vec<u8>> {
    let bytes =
        decompress_to_vec_zlib_with_limit(data, length + 1).ok().filter(|bytes| bytes.len() == length);
    bytes.ok_or_else(|| corrupt("some pixels cannot be decompressed"))
}

struct Compositor<'a> {
    document: &'a AsepriteFile<'a>,
    /// A cache of decompressed pixels, by tileset.
    tiles: BTreeMap<u32, Vec<u8>>,
}

/// Blends one layer onto a canvas, with that layer's mode and opacity.
struct Blitter<'a> {
    canvas: &'a mut [Pixel],
    size: UVec2,
    mode: LayerBlendMode,
    opacity: u8,
}

impl Blitter<'_> {
    fn blit(&mut self, position: IVec2, size: UVec2, pixel: impl Fn(UVec2) -> Pixel) {
        let on_canvas = |point: IVec2| point.clamp(IVec2::ZERO, self.size.as_ivec2());
        let (low, high) = (on_canvas(position), on_canvas(position + size.as_ivec2()));
        for y in low.y..high.y {
            for x in low.x..high.x {
                let source = pixel(uvec2((x - position.x) as u32, (y - position.y) as u32));
                let below = &mut self.canvas[y as usize * self.size.x as usize + x as usize];
                *below = blend(self.mode, *below, source, self.opacity);
            }
        }
    }
}

impl Compositor<'_> {
    fn flatten(
        &mut self,
        frame: &AsepriteFrame,
        stack: &LayerOrder,
        group: Option<usize>,
    ) -> AsepriteResult<Vec<Pixel>> {
        let size = self.document.size;
        let mut canvas = vec![[0; 4]; area(size)];
        for &(_, _, index) in stack.get(&group).into_iter().flatten() {
            let layer = &self.document.layers[index];
            let mut blitter = Blitter { canvas: &mut canvas, size, mode: layer.mode, opacity: layer.opacity };
            if let Some(cel) = frame.cels.get(&index) {
                blitter.opacity = multiply_u8(layer.opacity, cel.opacity);
                self.paint_cel(&mut blitter, frame, layer, cel)?;
            } else {
                let flat = self.flatten(frame, stack, Some(index))?;
                blitter.blit(IVec2::ZERO, size, |at| flat[(at.y * size.x + at.x) as usize]);
            }
        }
        Ok(canvas)
    }

    fn paint_cel(
        &mut self,
        blitter: &mut Blitter,
        frame: &AsepriteFrame,
        layer: &AsepriteLayer,
        cel: &Cel,
    ) -> AsepriteResult<()> {
        let AsepriteFile { bytes_per_pixel, transparent_index, ref tilesets, .. } = *self.document;
        let color = |bytes: &[u8], number: usize| match bytes[number * bytes_per_pixel..][..bytes_per_pixel] {
            [r, g, b, a] => [r, g, b, a],
            [gray, alpha] => [gray, gray, gray, alpha],
            [index] if index != transparent_index || layer.is_background => frame.palette[usize::from(index)],
            _ => [0; 4],
        };
        let CelContent::Tiles { number, flip_x, flip_y, flip_diagonal } = cel.content else {
            let length = area(cel.size) * bytes_per_pixel;
            let bytes = match cel.content {
                CelContent::Raw => {
                    Cow::from(cel.data.get(..length).ok_or_else(|| corrupt("a cel lacks pixels"))?)
                }
                _ => decompress(cel.data, length)?.into(),
            };
            blitter.blit(cel.position, cel.size, |at| color(&bytes, (at.y * cel.size.x + at.x) as usize));
            return Ok(());
        };

        let found = layer.tileset.and_then(|id| tilesets.get_key_value(&id));
        let (&id, &AsepriteTileset { tile_size, count, data }) =
            found.ok_or_else(|| corrupt("a tilemap has no tileset"))?;
        let data =
            data.ok_or_else(|| ImageError::Unsupported("a tileset that is kept in another file".into()))?;
        let pixels = match self.tiles.entry(id) {
            Entry::Occupied(cached) => cached.into_mut(),
            Entry::Vacant(new) => {
                new.insert(decompress(data, count as usize * area(tile_size) * bytes_per_pixel)?)
            }
        };
        for (place, &tile) in (0..).zip(decompress(cel.data, area(cel.size) * 4)?.as_chunks().0) {
            let tile = u32::from_le_bytes(tile);
            let first_pixel = (tile & number) as usize * area(tile_size);
            let pixel = |at: UVec2| {
                let x = if tile & flip_x != 0 { tile_size.x - 1 - at.x } else { at.x };
                let y = if tile & flip_y != 0 { tile_size.y - 1 - at.y } else { at.y };
                let (x, y) = if tile & flip_diagonal != 0 { (y, x) } else { (x, y) };
                let is_inside = x < tile_size.x && y < tile_size.y;
                if is_inside { color(pixels, first_pixel + (y * tile_size.x + x) as usize) } else { [0; 4] }
            };
            if tile & number < count {
                let offset = uvec2(place % cel.size.x, place / cel.size.x) * tile_size;
                blitter.blit(cel.position + offset.as_ivec2(), tile_size, pixel);
            }
        }
        Ok(())
    }
}
