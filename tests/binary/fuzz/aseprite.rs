//! Aseprite files: damaged as a whole, in one chunk, or in the pixels and tiles under the compression.

use hotfoot_assets::Image;

use crate::support::aseprite::{
    CelSpec, ChunkBytes, FileSpec, LayerSpec, old_palette, palette, tags, tileset,
};
use crate::support::{TestRng, fuzz};

/// Bytes for that many pixels or tiles, damaged without a change of length.
fn noise(length: usize, rng: &mut TestRng) -> Vec<u8> {
    let mut bytes = rng.damage_bytes(&[1, 0, 0, 0, 0, 0, 0, 128].repeat(length.div_ceil(8)));
    bytes.resize(length, 255);
    bytes
}

/// The chunks of two frames, with every kind of chunk and cel.
fn any_frames(file: FileSpec, rng: &mut TestRng) -> [Vec<ChunkBytes>; 2] {
    let (depth, side) = (usize::from(file.depth / 8), 1 + rng.below(3));
    let [map, packed, raw] = [0, 2, 3].map(|layer| CelSpec {
        position: [(); 2].map(|()| rng.pick(&[0, 0, 1, -1, i16::MIN, i16::MAX])),
        size: [(); 2].map(|()| rng.below(4) as u16),
        z_index: rng.pick(&[0, 0, 2, -2, i16::MIN]),
        ..CelSpec::on(layer)
    });
    let area = |cel: CelSpec| usize::from(cel.size[0] * cel.size[1]);
    let tiles: Vec<_> =
        noise(4 * area(map), rng).as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let mut blended = |layer| LayerSpec { mode: rng.below(19) as u16, opacity: 200, ..layer }.chunk();
    let layers = [LayerSpec::TILEMAP, LayerSpec::GROUP, LayerSpec::INNER, LayerSpec::INNER].map(&mut blended);
    let rest = [
        old_palette(&[[9, 99, 255]; 2]),
        palette(&[[255, 0, 0, 255], [0, 9, 0, 128]]),
        tags(&[("a", [0, 1, 2, 3]), ("b", [1, 1, 1, 0])]),
        tileset(side as u16, 2, Some(&noise(2 * side * side * depth, rng))),
        map.tiles(&tiles),
        packed.compressed(&noise(area(packed) * depth, rng)),
        raw.raw(&noise(area(raw) * depth, rng)),
    ];
    [[&layers[..], &rest].concat(), vec![map.linked(0), packed.linked(0)]]
}

#[test]
fn a_file_gives_its_frames_or_is_refused() {
    fuzz(|fuzzer| {
        fuzzer.run("Aseprite", 3000, |case| {
            let rng = &mut case.rng;
            let (depth, flattens_groups) = (rng.pick(&[8, 16, 32]), rng.below(2) == 0);
            let file = FileSpec { size: [4, 3], depth, flattens_groups, ..FileSpec::DOT };
            let mut frames = any_frames(file, rng);
            let bytes = if rng.below(4) == 0 {
                rng.damage_bytes(&file.write(&frames))
            } else {
                let chunks = &mut frames[rng.pick(&[0, 0, 0, 1])];
                let at = rng.below(chunks.len());
                let body = rng.damage_bytes(&chunks[at][4..]);
                chunks[at] = [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat();
                file.write(&frames)
            };
            case.show(&bytes);
            let decoded = Image::decode_picture(&bytes);
            match &decoded {
                Ok((_, sheet)) => {
                    let mut steps = sheet.animations.iter().flat_map(|animation| &animation.steps);
                    assert!(steps.all(|step| step.frame < sheet.frames.count && step.seconds > 0.0));
                }
                Err(error) => assert!(error.to_string().starts_with("the "), "{error}"),
            }
            decoded.is_ok()
        });
    });
}

#[test]
fn tiles_with_no_width_are_refused() {
    let (file, mut flat) = (FileSpec::DOT, tileset(u16::MAX, 1, Some(&[])));
    // The width follows the chunk's header, and the tileset's id, flags and count.
    flat[18..20].fill(0);
    let column = CelSpec { size: [1, 40_000], ..CelSpec::on(0) }.tiles(&[0; 40_000]);
    let error = Image::decode(&file.write(&[vec![flat, LayerSpec::TILEMAP.chunk(), column]])).unwrap_err();
    assert!(error.to_string().contains("tiles have no pixels"), "{error}");
}
