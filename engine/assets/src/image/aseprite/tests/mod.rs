mod writer;

use writer::*;

use super::blend::Pixel;
use super::{decode, lay_out};
use crate::ImageError;

const CLEAR: Pixel = [0; 4];
const RED: Pixel = [255, 0, 0, 255];
const GREEN: Pixel = [0, 255, 0, 255];
const BLUE: Pixel = [0, 0, 255, 255];

/// The pixels of each frame, one frame after another.
fn pixels(file: FileSpec, frames: &[Vec<ChunkBytes>]) -> Vec<Pixel> {
    let (image, picture) = decode(&file.write(frames)).unwrap();
    let frames =
        (0..).map_while(|number| picture.frames.frame(number).map(|frame| frame.position.as_uvec2()));
    let [width, height] = file.size.map(u32::from);
    let places = frames.flat_map(|at| (0..width * height).map(move |n| (at.x + n % width, at.y + n / width)));
    places.map(|(x, y)| image.pixel(x, y)).collect()
}

/// Composites one pixel from layers that each have a colour or no cel.
fn stacked(file: FileSpec, layers: &[(LayerSpec, Option<Pixel>)]) -> Pixel {
    let cels = layers
        .iter()
        .zip(0..)
        .filter_map(|((_, color), index)| Some(CelSpec::on(index).compressed(&(*color)?)));
    pixels(file, &[layers.iter().map(|(layer, _)| layer.chunk()).chain(cels).collect()])[0]
}

#[test]
fn tags_give_their_direction_durations_and_repeats() {
    let written = [
        ("forward", [1, 3, 0, 0]),
        ("reverse", [1, 3, 1, 2]),
        ("ping-pong", [0, 3, 2, 0]),
        ("pong-ping", [0, 2, 3, 3]),
        ("still", [2, 2, 2, 1]),
        ("past the end", [2, 9, 0, 0]),
    ];
    let (_, picture) = decode(&FileSpec::DOT.write(&[vec![tags(&written)], vec![], vec![], vec![]])).unwrap();
    let expected: [(&[u32], _); 6] = [
        (&[1, 2, 3], None),
        (&[3, 2, 1], Some(6)),
        (&[0, 1, 2, 3, 2, 1], None),
        (&[2, 1, 0, 1], Some(7)),
        (&[2], Some(1)),
        (&[2, 3], None),
    ];
    assert!(picture.animations.iter().map(|animation| &*animation.name).eq(written.map(|(name, _)| name)));
    for (animation, (frames, length)) in picture.animations.iter().zip(expected) {
        assert!(
            animation.steps.iter().map(|step| &step.frame).eq(frames) && animation.length == length,
            "{animation:?}"
        );
        assert!(animation.steps.iter().all(|step| step.seconds == f64::from(step.frame + 1) / 10.0));
    }
}

#[test]
fn a_file_with_no_tags_is_one_loop() {
    let (_, picture) = decode(&FileSpec::DOT.write(&[vec![], vec![]])).unwrap();
    let [only] = &picture.animations[..] else { panic!("{picture:?}") };
    assert_eq!((&*only.name, only.steps.len(), only.length), ("default", 2, None));
}

#[test]
fn cels_are_placed_clipped_and_linked() {
    let wide = CelSpec { size: [2, 1], ..CelSpec::on(0) };
    let frames = [
        vec![
            LayerSpec::PLAIN.chunk(),
            CelSpec { position: [-1, 0], ..wide }.raw([RED, GREEN].as_flattened()),
        ],
        vec![],
        vec![CelSpec { position: [1, 0], ..wide }.linked(0)],
    ];
    assert_eq!(
        pixels(FileSpec { size: [2, 1], ..FileSpec::DOT }, &frames),
        [GREEN, CLEAR, CLEAR, CLEAR, CLEAR, RED]
    );
}

#[test]
fn hidden_layers_hidden_groups_and_references_are_left_out() {
    let layers = [
        (LayerSpec::PLAIN, Some(RED)),
        (LayerSpec { flags: 0, ..LayerSpec::PLAIN }, Some(GREEN)),
        (LayerSpec { flags: VISIBLE | REFERENCE, ..LayerSpec::PLAIN }, Some(GREEN)),
        (LayerSpec { flags: 0, ..LayerSpec::GROUP }, None),
        (LayerSpec { depth: 1, ..LayerSpec::GROUP }, None),
        (LayerSpec { depth: 2, ..LayerSpec::PLAIN }, Some(GREEN)),
        (LayerSpec::PLAIN, Some(BLUE)),
    ];
    assert_eq!([stacked(FileSpec::DOT, &layers[..6]), stacked(FileSpec::DOT, &layers)], [RED, BLUE]);
}

#[test]
fn opacities_multiply_and_a_group_fades_as_one() {
    let faint = vec![
        LayerSpec { opacity: 128, ..LayerSpec::PLAIN }.chunk(),
        CelSpec { opacity: 128, ..CelSpec::on(0) }.raw(&RED),
    ];
    assert_eq!(pixels(FileSpec::DOT, &[faint]), [[255, 0, 0, 64]]);
    let group = [
        (LayerSpec { opacity: 51, ..LayerSpec::GROUP }, None),
        (LayerSpec::INNER, Some(RED)),
        (LayerSpec::INNER, Some(BLUE)),
    ];
    assert_eq!(stacked(FileSpec { flattens_groups: true, ..FileSpec::DOT }, &group), [0, 0, 255, 51]);
    assert_eq!(stacked(FileSpec::DOT, &group), BLUE, "older files hold no opacity for groups");
}

#[test]
fn a_z_index_moves_a_cel_for_one_frame() {
    let cels = |z_index| vec![CelSpec { z_index, ..CelSpec::on(0) }.raw(&RED), CelSpec::on(1).raw(&BLUE)];
    let first = [vec![LayerSpec::PLAIN.chunk(); 2], cels(0)].concat();
    assert_eq!(pixels(FileSpec::DOT, &[first, cels(1), cels(-1)]), [BLUE, RED, BLUE]);
}

#[test]
fn every_blend_mode_mixes_by_its_formula() {
    // 0.8, 0.4 and 0.2 below 0.2, 0.6 and 0.4.
    let (below, above) = ([204, 102, 51, 255], [51, 153, 102, 255]);
    let expected = [
        [51, 153, 102],
        [41, 61, 20],
        [214, 194, 133],
        [173, 122, 41],
        [51, 102, 51],
        [204, 153, 102],
        [255, 255, 85],
        [0, 0, 0],
        [82, 133, 41],
        [180, 114, 43],
        [153, 51, 51],
        [173, 133, 112],
        [28, 181, 105],
        [178, 110, 76],
        [61, 163, 112],
        [194, 92, 41],
        [255, 255, 153],
        [153, 0, 0],
        [255, 170, 128],
    ];
    for (mode, expected) in (0..).zip(expected) {
        let top = (LayerSpec { mode, ..LayerSpec::PLAIN }, Some(above));
        let mixed = stacked(FileSpec::DOT, &[(LayerSpec::PLAIN, Some(below)), top]);
        assert!(mixed.into_iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{mode}: {mixed:?}");
        assert_eq!(stacked(FileSpec::DOT, &[top]), above, "over nothing, every mode is normal");
    }
}

#[test]
fn gray_and_indexed_pixels_become_colors() {
    let (plain, pair) = (LayerSpec::PLAIN.chunk(), CelSpec { size: [2, 1], ..CelSpec::on(0) });
    let gray = vec![plain.clone(), CelSpec::on(0).compressed(&[90, 200])];
    assert_eq!(pixels(FileSpec { depth: 16, ..FileSpec::DOT }, &[gray]), [[90, 90, 90, 200]]);

    let indexed = FileSpec { size: [2, 1], depth: 8, transparent_index: 1, ..FileSpec::DOT };
    let first = vec![palette(&[RED, GREEN]), old_palette(&[[9; 3]]), plain, pair.compressed(&[0, 1])];
    assert_eq!(pixels(indexed, &[first, vec![palette(&[BLUE]), pair.linked(0)]]), [RED, CLEAR, BLUE, CLEAR]);
    let background = LayerSpec { flags: VISIBLE | BACKGROUND, ..LayerSpec::PLAIN }.chunk();
    let old = vec![old_palette(&[[255, 0, 0], [0, 255, 0]]), background, pair.compressed(&[0, 1])];
    assert_eq!(pixels(indexed, &[old]), [RED, GREEN]);
}

fn tilemap(tile: u32) -> Vec<ChunkBytes> {
    let tiles = [[CLEAR; 4], [RED, GREEN, BLUE, CLEAR]];
    vec![
        tileset(2, 2, Some(tiles.as_flattened().as_flattened())),
        LayerSpec::TILEMAP.chunk(),
        CelSpec::on(0).tiles(&[tile]),
    ]
}

#[test]
fn tiles_are_drawn_with_their_flips() {
    let drawn = |tile| pixels(FileSpec { size: [2, 2], ..FileSpec::DOT }, &[tilemap(tile)]);
    assert_eq!(drawn(1), [RED, GREEN, BLUE, CLEAR]);
    assert_eq!(drawn(1 | 1 << 31), [GREEN, RED, CLEAR, BLUE]);
    assert_eq!(drawn(1 | 1 << 30), [BLUE, CLEAR, RED, GREEN]);
    assert_eq!(drawn(1 | 1 << 29), [RED, BLUE, GREEN, CLEAR]);
    assert_eq!(drawn(7), [CLEAR; 4]);
}

#[test]
fn what_is_not_supported_is_named() {
    let refusal =
        |file: FileSpec, frames: &[Vec<ChunkBytes>]| decode(&file.write(frames)).unwrap_err().to_string();
    let external = vec![tileset(2, 2, None), LayerSpec::TILEMAP.chunk(), CelSpec::on(0).tiles(&[1])];
    assert!(refusal(FileSpec::DOT, &[external]).contains("a tileset that is kept in another file"));
    assert!(
        refusal(FileSpec::DOT, &[vec![LayerSpec { mode: 19, ..LayerSpec::PLAIN }.chunk()]])
            .contains("blend mode 19")
    );
    assert!(
        refusal(FileSpec { size: [5000, 5000], ..FileSpec::DOT }, &[vec![], vec![]])
            .contains("2 frames of 5000 x 5000")
    );
    let bomb =
        vec![LayerSpec::PLAIN.chunk(), CelSpec { size: [65535; 2], ..CelSpec::on(0) }.compressed(&RED)];
    assert!(refusal(FileSpec::DOT, &[bomb]).contains("pixels in its cels"));
    let huge = decode(&FileSpec { size: [65535, 9], ..FileSpec::DOT }.write(&[vec![]]));
    assert_eq!(huge.unwrap_err(), ImageError::TooLarge { width: 65535, height: 9 });
}

#[test]
fn frames_that_can_fit_a_sheet_do() {
    for (size, count) in
        [([1, 1], 65535), ([8192, 1], 8192), ([1, 8192], 8192), ([3000, 2000], 8), ([700, 9], 1)]
    {
        let grid = lay_out(size.into(), count).unwrap();
        assert!(grid.columns * size[0] <= 8192 && count.div_ceil(grid.columns) * size[1] <= 8192, "{grid:?}");
    }
}

#[test]
fn truncated_and_corrupt_files_are_refused_clearly() {
    let mut first = tilemap(1);
    first.extend([
        palette(&[RED]),
        tags(&[("a", [0, 1, 2, 3])]),
        LayerSpec::GROUP.chunk(),
        LayerSpec::INNER.chunk(),
    ]);
    first.push(CelSpec::on(2).compressed(&RED));
    let file = FileSpec { size: [2, 2], flattens_groups: true, ..FileSpec::DOT };
    crate::image::tests::fuzz_decoder(&file.write(&[first, vec![CelSpec::on(2).linked(0)]]));
}
