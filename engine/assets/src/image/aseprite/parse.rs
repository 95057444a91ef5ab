//! Parses the chunks of an Aseprite file. Pixels stay compressed until they are needed.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{IVec2, UVec2, ivec2, uvec2};
use hotfoot_world::Animation;

use super::blend::{LayerBlendMode, Pixel};
use super::error::{AsepriteResult, FORMAT, corrupt};
use crate::ImageError;
use crate::image::pixels::check_size;

const HEADER_LENGTH: usize = 128;
const FRAME_MAGIC: u16 = 0xf1fa;
/// The deepest nesting of layer groups. Each level may need a canvas of its own.
const MAX_NESTING: usize = 64;

#[derive(Default)]
pub(super) struct AsepriteFile<'a> {
    pub size: UVec2,
    /// 4 for colour, 2 for grey and 1 for indexed.
    pub bytes_per_pixel: usize,
    pub transparent_index: u8,
    /// Whether a group is flattened first, and then blended with its own mode and opacity.
    pub flattens_groups: bool,
    has_layer_opacity: bool,
    /// From the bottom up, with each group before its children.
    pub layers: Vec<AsepriteLayer>,
    pub frames: Vec<AsepriteFrame<'a>>,
    pub tags: Vec<AsepriteTag>,
    pub tilesets: BTreeMap<u32, AsepriteTileset<'a>>,
}

pub(super) struct AsepriteLayer {
    pub parent: Option<usize>,
    depth: usize,
    /// Whether the layer and all its parent groups are visible.
    pub is_visible: bool,
    pub is_background: bool,
    pub mode: LayerBlendMode,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

pub(super) struct AsepriteFrame<'a> {
    pub seconds: f64,
    pub palette: Rc<[Pixel; 256]>,
    /// By layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Cel<'a> {
    pub position: IVec2,
    pub opacity: u8,
    pub z_index: i16,
    /// In pixels, or in tiles for a tilemap cel.
    pub size: UVec2,
    pub content: CelContent,
    pub data: &'a [u8],
}

#[derive(Clone, Copy)]
pub(super) enum CelContent {
    Raw,
    Compressed,
    /// A compressed tilemap. The fields are bit masks for each 32-bit tile.
    Tiles {
        number: u32,
        flip_x: u32,
        flip_y: u32,
        flip_diagonal: u32,
    },
}

pub(super) struct AsepriteTileset<'a> {
    pub tile_size: UVec2,
    pub count: u32,
    /// The compressed pixels, one tile below another. `None` if they are in an external file.
    pub data: Option<&'a [u8]>,
}

#[derive(Default)]
pub(super) struct AsepriteTag {
    pub name: String,
    pub first: usize,
    pub last: usize,
    pub is_reversed: bool,
    pub is_ping_pong: bool,
    /// 0 means that it repeats for ever.
    pub repeats: u16,
}

struct ByteReader<'a>(&'a [u8]);

impl<'a> ByteReader<'a> {
    fn take(&mut self, length: usize) -> AsepriteResult<&'a [u8]> {
        self.0.split_off(..length).ok_or_else(|| corrupt("a part is shorter than what it holds"))
    }

    fn array<const N: usize>(&mut self) -> AsepriteResult<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    fn byte(&mut self) -> AsepriteResult<u8> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> AsepriteResult<u16> {
        self.array().map(u16::from_le_bytes)
    }

    fn short(&mut self) -> AsepriteResult<i16> {
        self.array().map(i16::from_le_bytes)
    }

    fn dword(&mut self) -> AsepriteResult<u32> {
        self.array().map(u32::from_le_bytes)
    }

    fn size(&mut self) -> AsepriteResult<UVec2> {
        Ok(uvec2(self.word()?.into(), self.word()?.into()))
    }

    fn text(&mut self) -> AsepriteResult<String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into_owned())
    }

    /// Reads a frame or a chunk, whose length prefix includes the prefix itself.
    fn part(&mut self) -> AsepriteResult<Self> {
        let length = self.dword()?.saturating_sub(4);
        self.take(length as usize).map(Self)
    }
}

pub(super) fn parse(file: &[u8]) -> AsepriteResult<AsepriteFile<'_>> {
    let mut header = ByteReader(file);
    if file.len() < HEADER_LENGTH.max(header.dword()? as usize) {
        return Err(ImageError::Truncated);
    }
    let (_magic, frame_count, size) = (header.word()?, header.word()?, header.size()?);
    check_size(FORMAT, size.x, size.y)?;
    let (depth, flags, default_duration) = (header.word()?, header.dword()?, header.word()?);
    if frame_count == 0 {
        return Err(corrupt("it has no frames"));
    }
    if !matches!(depth, 8 | 16 | 32) {
        return Err(ImageError::Unsupported(format!("{depth} bits for each pixel")));
    }
    header.take(8)?;
    let mut document = AsepriteFile {
        size,
        bytes_per_pixel: usize::from(depth / 8),
        transparent_index: header.byte()?,
        has_layer_opacity: flags & 1 != 0,
        flattens_groups: flags & 2 != 0,
        ..AsepriteFile::default()
    };
    let mut frames = ByteReader(&file[HEADER_LENGTH..]);
    (0..frame_count).try_for_each(|_| document.read_frame(frames.part()?, default_duration))?;
    Ok(document)
}

impl<'a> AsepriteFile<'a> {
    fn read_frame(&mut self, mut bytes: ByteReader<'a>, default_duration: u16) -> AsepriteResult<()> {
        if bytes.word()? != FRAME_MAGIC {
            return Err(corrupt(format_args!("frame {} is not where it should be", self.frames.len() + 1)));
        }
        let (old_count, duration, _, count) = (bytes.word()?, bytes.word()?, bytes.word()?, bytes.dword()?);
        let milliseconds = if duration == 0 { default_duration } else { duration };
        let mut frame = AsepriteFrame {
            seconds: (f64::from(milliseconds) / 1000.0).max(Animation::MIN_STEP_SECONDS),
            palette: self.frames.last().map_or_else(|| Rc::new([[0; 4]; 256]), |last| last.palette.clone()),
            cels: BTreeMap::new(),
        };
        let mut has_new_palette = false;
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let mut chunk = bytes.part()?;
            match chunk.word()? {
                0x0004 if !has_new_palette => read_old_palette(chunk, 255, Rc::make_mut(&mut frame.palette))?,
                0x0011 if !has_new_palette => read_old_palette(chunk, 63, Rc::make_mut(&mut frame.palette))?,
                0x2004 => self.read_layer(chunk)?,
                0x2005 => self.read_cel(chunk, &mut frame)?,
                0x2018 => self.read_tags(chunk)?,
                0x2019 => {
                    read_palette(chunk, Rc::make_mut(&mut frame.palette))?;
                    has_new_palette = true;
                }
                0x2023 => self.read_tileset(chunk)?,
                // Slices, user data and colour profiles change no pixel.
                _ => {}
            }
        }
        self.frames.push(frame);
        Ok(())
    }

    fn read_layer(&mut self, mut bytes: ByteReader) -> AsepriteResult<()> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        let (flags, kind, depth, _) =
            (bytes.word()?, bytes.word()?, usize::from(bytes.word()?), bytes.size()?);
        let (mode, [opacity, ..], _name) = (bytes.word()?, bytes.array::<4>()?, bytes.text()?);
        if depth > MAX_NESTING || self.layers.len() > u16::MAX.into() {
            let limits = format!("more than {} layers, or groups over {MAX_NESTING} deep", u16::MAX);
            return Err(ImageError::Unsupported(limits));
        }
        let mut above =
            std::iter::successors(self.layers.len().checked_sub(1), |&index| self.layers[index].parent);
        let parent = above.find(|&index| self.layers[index].depth < depth);
        self.layers.push(AsepriteLayer {
            parent,
            depth,
            is_visible: flags & (VISIBLE | REFERENCE) == VISIBLE
                && parent.is_none_or(|parent| self.layers[parent].is_visible),
            is_background: flags & BACKGROUND != 0,
            mode: LayerBlendMode::from_number(mode)
                .ok_or_else(|| ImageError::Unsupported(format!("blend mode {mode}")))?,
            opacity: if self.has_layer_opacity { opacity } else { u8::MAX },
            tileset: (kind == 2).then(|| bytes.dword()).transpose()?,
        });
        Ok(())
    }

    fn read_cel(&self, mut bytes: ByteReader<'a>, frame: &mut AsepriteFrame<'a>) -> AsepriteResult<()> {
        let (layer, position) =
            (usize::from(bytes.word()?), ivec2(bytes.short()?.into(), bytes.short()?.into()));
        let (opacity, kind, z_index, _) = (bytes.byte()?, bytes.word()?, bytes.short()?, bytes.take(5)?);
        if layer >= self.layers.len() {
            return Err(corrupt("a cel is on a layer that does not exist"));
        }
        let (size, content, data) = match kind {
            0 => (bytes.size()?, CelContent::Raw, bytes.0),
            1 => {
                let linked =
                    self.frames.get(usize::from(bytes.word()?)).and_then(|frame| frame.cels.get(&layer));
                let linked = linked.ok_or_else(|| corrupt("a cel is linked to one that does not exist"))?;
                (linked.size, linked.content, linked.data)
            }
            2 => (bytes.size()?, CelContent::Compressed, bytes.0),
            3 => (bytes.size()?, read_tile_masks(&mut bytes)?, bytes.0),
            _ => return Err(ImageError::Unsupported(format!("a cel of type {kind}"))),
        };
        frame.cels.insert(layer, Cel { position, opacity, z_index, size, content, data });
        Ok(())
    }

    fn read_tags(&mut self, mut bytes: ByteReader) -> AsepriteResult<()> {
        let (count, _) = (bytes.word()?, bytes.take(8)?);
        for _ in 0..count {
            let (first, last, direction) = (bytes.word()?.into(), bytes.word()?.into(), bytes.byte()?);
            let (repeats, _, name) = (bytes.word()?, bytes.take(10)?, bytes.text()?);
            let (is_reversed, is_ping_pong) = (matches!(direction, 1 | 3), matches!(direction, 2 | 3));
            self.tags.push(AsepriteTag { name, first, last, is_reversed, is_ping_pong, repeats });
        }
        Ok(())
    }

    fn read_tileset(&mut self, mut bytes: ByteReader<'a>) -> AsepriteResult<()> {
        const LINKED: u32 = 1;
        const INCLUDED: u32 = 2;
        let (id, flags, count, tile_size) = (bytes.dword()?, bytes.dword()?, bytes.dword()?, bytes.size()?);
        // The limit on a tilemap's pixels would not limit its extent.
        if tile_size.min_element() == 0 {
            return Err(corrupt("a tileset's tiles have no pixels"));
        }
        let _base_and_name = (bytes.take(16)?, bytes.text()?);
        bytes.take(if flags & LINKED != 0 { 8 } else { 0 })?;
        let data =
            (flags & INCLUDED != 0).then(|| bytes.dword().and_then(|length| bytes.take(length as usize)));
        self.tilesets.insert(id, AsepriteTileset { tile_size, count, data: data.transpose()? });
        Ok(())
    }
}

fn read_tile_masks(bytes: &mut ByteReader) -> AsepriteResult<CelContent> {
    let bits = bytes.word()?;
    if bits != 32 {
        return Err(ImageError::Unsupported(format!("a tilemap with {bits} bits for each tile")));
    }
    let (number, flip_x, flip_y, flip_diagonal) =
        (bytes.dword()?, bytes.dword()?, bytes.dword()?, bytes.dword()?);
    bytes.take(10)?;
    Ok(CelContent::Tiles { number, flip_x, flip_y, flip_diagonal })
}

/// Only the first 256 colours are read, since an indexed pixel is one byte.
fn read_palette(mut bytes: ByteReader, palette: &mut [Pixel; 256]) -> AsepriteResult<()> {
    let (_count, first, last, _) = (bytes.dword()?, bytes.dword()?, bytes.dword()?, bytes.take(8)?);
    for index in first..=last.min(255) {
        let is_named = bytes.word()? & 1 != 0;
        palette[index as usize] = bytes.array()?;
        is_named.then(|| bytes.text()).transpose()?;
    }
    Ok(())
}

fn read_old_palette(
    mut bytes: ByteReader,
    channel_max: u16,
    palette: &mut [Pixel; 256],
) -> AsepriteResult<()> {
    let mut index = 0;
    for _ in 0..bytes.word()? {
        let [skipped, count] = bytes.array()?.map(usize::from);
        index += skipped;
        for _ in 0..if count == 0 { 256 } else { count } {
            let [r, g, b] = bytes.array()?.map(|channel| (u16::from(channel) * 255 / channel_max) as u8);
            *palette.get_mut(index).ok_or_else(|| corrupt("the palette is too long"))? = [r, g, b, 255];
            index += 1;
        }
    }
    Ok(())
}
