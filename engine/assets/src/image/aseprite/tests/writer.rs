//! Writes Aseprite files, chunk by chunk.

use miniz_oxide::deflate::compress_to_vec_zlib;

pub type ChunkBytes = Vec<u8>;

pub const VISIBLE: u16 = 1;
pub const BACKGROUND: u16 = 8;
pub const REFERENCE: u16 = 64;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

/// Encodes the file, a frame or a chunk: its length, its type and its contents.
fn part(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [longs(&[body.len() as u32 + 6]), words(&[kind]), body].concat()
}

#[derive(Clone, Copy)]
pub struct FileSpec {
    pub size: [u16; 2],
    pub depth: u16,
    pub flattens_groups: bool,
    pub transparent_index: u8,
}

impl FileSpec {
    pub const DOT: Self = Self { size: [1, 1], depth: 32, flattens_groups: false, transparent_index: 0 };

    /// Frame `n` lasts `n + 1` tenths of a second.
    pub fn write(self, frames: &[Vec<ChunkBytes>]) -> Vec<u8> {
        let flags = 1 | u16::from(self.flattens_groups) << 1;
        let mut header = words(&[frames.len() as u16, self.size[0], self.size[1], self.depth, flags]);
        header.resize(122, 0);
        header[22] = self.transparent_index;
        let frame = |(chunks, number): (&Vec<ChunkBytes>, u16)| {
            part(0xf1fa, &[&words(&[chunks.len() as u16, number * 100, 0, 0, 0]), &chunks.concat()])
        };
        part(0xa5e0, &[&header, &frames.iter().zip(1..).flat_map(frame).collect::<Vec<_>>()])
    }
}

#[derive(Clone, Copy)]
pub struct LayerSpec {
    pub flags: u16,
    pub kind: u16,
    pub depth: u16,
    pub mode: u16,
    pub opacity: u8,
}

impl LayerSpec {
    pub const PLAIN: Self = Self { flags: VISIBLE, kind: 0, depth: 0, mode: 0, opacity: 255 };
    pub const GROUP: Self = Self { kind: 1, ..Self::PLAIN };
    pub const INNER: Self = Self { depth: 1, ..Self::PLAIN };
    /// A tilemap layer that uses tileset 0.
    pub const TILEMAP: Self = Self { kind: 2, ..Self::PLAIN };

    pub fn chunk(self) -> ChunkBytes {
        let Self { flags, kind, depth, mode, opacity } = self;
        part(0x2004, &[&words(&[flags, kind, depth, 0, 0, mode, opacity.into(), 0, 0]), &longs(&[0])])
    }
}

#[derive(Clone, Copy)]
pub struct CelSpec {
    pub layer: u16,
    pub position: [i16; 2],
    pub size: [u16; 2],
    pub opacity: u8,
    pub z_index: i16,
}

impl CelSpec {
    pub fn on(layer: u16) -> Self {
        Self { layer, position: [0, 0], size: [1, 1], opacity: 255, z_index: 0 }
    }

    fn chunk(self, kind: u16, content: &[&[u8]]) -> ChunkBytes {
        let place = words(&[self.layer, self.position[0] as u16, self.position[1] as u16]);
        part(
            0x2005,
            &[&place, &[self.opacity], &words(&[kind, self.z_index as u16]), &[0; 5], &content.concat()],
        )
    }

    pub fn raw(self, pixels: &[u8]) -> ChunkBytes {
        self.chunk(0, &[&words(&self.size), pixels])
    }

    pub fn linked(self, frame: u16) -> ChunkBytes {
        self.chunk(1, &[&words(&[frame])])
    }

    pub fn compressed(self, pixels: &[u8]) -> ChunkBytes {
        self.chunk(2, &[&words(&self.size), &compress_to_vec_zlib(pixels, 6)])
    }

    /// The top three bits of a tile flip it in x, in y and along its diagonal.
    pub fn tiles(self, tiles: &[u32]) -> ChunkBytes {
        let masks = longs(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
        let tiles = compress_to_vec_zlib(&longs(tiles), 6);
        self.chunk(3, &[&words(&self.size), &words(&[32]), &masks, &[0; 10], &tiles])
    }
}

/// Each is a name, then its first and last frames, its direction and its repeats.
pub fn tags(tags: &[(&str, [u16; 4])]) -> ChunkBytes {
    let tag = |&(name, [first, last, direction, repeats]): &(&str, [u16; 4])| {
        let rest = words(&[repeats, 0, 0, 0, 0, 0, name.len() as u16]);
        [words(&[first, last]), vec![direction as u8], rest, name.into()].concat()
    };
    part(0x2018, &[&words(&[tags.len() as u16, 0, 0, 0, 0]), &tags.iter().flat_map(tag).collect::<Vec<_>>()])
}

pub fn palette(colors: &[[u8; 4]]) -> ChunkBytes {
    let entries: Vec<_> = colors.iter().flat_map(|&[r, g, b, a]| [0, 0, r, g, b, a]).collect();
    part(0x2019, &[&longs(&[colors.len() as u32, 0, colors.len() as u32 - 1, 0, 0]), &entries])
}

pub fn old_palette(colors: &[[u8; 3]]) -> ChunkBytes {
    part(0x0004, &[&words(&[1]), &[0, colors.len() as u8], colors.as_flattened()])
}

/// A tileset of square tiles. With no pixels, it refers to an external file.
pub fn tileset(side: u16, count: u32, pixels: Option<&[u8]>) -> ChunkBytes {
    let packed = pixels.map(|pixels| compress_to_vec_zlib(pixels, 6));
    let content = packed.map_or(vec![0; 8], |packed| [longs(&[packed.len() as u32]), packed].concat());
    let flags = if pixels.is_some() { 2 } else { 1 };
    part(0x2023, &[&longs(&[0, flags, count]), &words(&[side, side]), &[0; 18], &content])
}
