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
fn pixels(file: File, frames: &[Vec<Chunk>]) -> Vec<Pixel> {
    let (image, picture) = decode(&file.write(frames)).unwrap();
    let frames =
        (0..).map_while(|number| picture.frames.frame(number).map(|frame| frame.position.as_uvec2()));
    let [width, height] = file.size.map(u32::from);
    let places = frames.flat_map(|at| (0..width * height).map(move |n| (at.x + n % width, at.y + n / width)));
    places.map(|(x, y)| image.pixel(x, y)).collect()
}

/// Composites one pixel from layers that each have a colour or no cel.
fn stacked(file: File, layers: &[(Layer, Option<Pixel>)]) -> Pixel {
    let cels =
        layers.iter().zip(0..).filter_map(|((_, color), index)| Some(Cel::on(index).packed(&(*color)?)));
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
    let (_, picture) = decode(&File::DOT.write(&[vec![tags(&written)], vec![], vec![], vec![]])).unwrap();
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
    let (_, picture) = decode(&File::DOT.write(&[vec![], vec![]])).unwrap();
    let [only] = &picture.animations[..] else { panic!("{picture:?}") };
    assert_eq!((&*only.name, only.steps.len(), only.length), ("default", 2, None));
}

#[test]
fn cels_are_placed_clipped_and_linked() {
    let wide = Cel { size: [2, 1], ..Cel::on(0) };
    let frames = [
        vec![Layer::PLAIN.chunk(), Cel { position: [-1, 0], ..wide }.raw([RED, GREEN].as_flattened())],
        vec![],
        vec![Cel { position: [1, 0], ..wide }.linked(0)],
    ];
    assert_eq!(pixels(File { size: [2, 1], ..File::DOT }, &frames), [GREEN, CLEAR, CLEAR, CLEAR, CLEAR, RED]);
}

#[test]
fn hidden_layers_hidden_groups_and_references_are_left_out() {
    let layers = [
        (Layer::PLAIN, Some(RED)),
        (Layer { flags: 0, ..Layer::PLAIN }, Some(GREEN)),
        (Layer { flags: VISIBLE | REFERENCE, ..Layer::PLAIN }, Some(GREEN)),
        (Layer { flags: 0, ..Layer::GROUP }, None),
        (Layer { depth: 1, ..Layer::GROUP }, None),
        (Layer { depth: 2, ..Layer::PLAIN }, Some(GREEN)),
        (Layer::PLAIN, Some(BLUE)),
    ];
    assert_eq!([stacked(File::DOT, &layers[..6]), stacked(File::DOT, &layers)], [RED, BLUE]);
}

#[test]
fn opacities_multiply_and_a_group_fades_as_one() {
    let faint =
        vec![Layer { opacity: 128, ..Layer::PLAIN }.chunk(), Cel { opacity: 128, ..Cel::on(0) }.raw(&RED)];
    assert_eq!(pixels(File::DOT, &[faint]), [[255, 0, 0, 64]]);
    let group = [
        (Layer { opacity: 51, ..Layer::GROUP }, None),
        (Layer::INNER, Some(RED)),
        (Layer::INNER, Some(BLUE)),
    ];
    assert_eq!(stacked(File { flattens_groups: true, ..File::DOT }, &group), [0, 0, 255, 51]);
    assert_eq!(stacked(File::DOT, &group), BLUE, "older files hold no opacity for groups");
}

#[test]
fn a_z_index_moves_a_cel_for_one_frame() {
    let cels = |z_index| vec![Cel { z_index, ..Cel::on(0) }.raw(&RED), Cel::on(1).raw(&BLUE)];
    let first = [vec![Layer::PLAIN.chunk(); 2], cels(0)].concat();
    assert_eq!(pixels(File::DOT, &[first, cels(1), cels(-1)]), [BLUE, RED, BLUE]);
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
        let top = (Layer { mode, ..Layer::PLAIN }, Some(above));
        let mixed = stacked(File::DOT, &[(Layer::PLAIN, Some(below)), top]);
        assert!(mixed.into_iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{mode}: {mixed:?}");
        assert_eq!(stacked(File::DOT, &[top]), above, "over nothing, every mode is normal");
    }
}

#[test]
fn gray_and_indexed_pixels_become_colors() {
    let (plain, pair) = (Layer::PLAIN.chunk(), Cel { size: [2, 1], ..Cel::on(0) });
    let gray = vec![plain.clone(), Cel::on(0).packed(&[90, 200])];
    assert_eq!(pixels(File { depth: 16, ..File::DOT }, &[gray]), [[90, 90, 90, 200]]);

    let indexed = File { size: [2, 1], depth: 8, clear_index: 1, ..File::DOT };
    let first = vec![palette(&[RED, GREEN]), old_palette(&[[9; 3]]), plain, pair.packed(&[0, 1])];
    assert_eq!(pixels(indexed, &[first, vec![palette(&[BLUE]), pair.linked(0)]]), [RED, CLEAR, BLUE, CLEAR]);
    let background = Layer { flags: VISIBLE | BACKGROUND, ..Layer::PLAIN }.chunk();
    let old = vec![old_palette(&[[255, 0, 0], [0, 255, 0]]), background, pair.packed(&[0, 1])];
    assert_eq!(pixels(indexed, &[old]), [RED, GREEN]);
}

fn tilemap(tile: u32) -> Vec<Chunk> {
    let tiles = [[CLEAR; 4], [RED, GREEN, BLUE, CLEAR]];
    vec![
        tileset(2, 2, Some(tiles.as_flattened().as_flattened())),
        Layer::TILEMAP.chunk(),
        Cel::on(0).tiles(&[tile]),
    ]
}

#[test]
fn tiles_are_drawn_with_their_flips() {
    let drawn = |tile| pixels(File { size: [2, 2], ..File::DOT }, &[tilemap(tile)]);
    assert_eq!(drawn(1), [RED, GREEN, BLUE, CLEAR]);
    assert_eq!(drawn(1 | 1 << 31), [GREEN, RED, CLEAR, BLUE]);
    assert_eq!(drawn(1 | 1 << 30), [BLUE, CLEAR, RED, GREEN]);
    assert_eq!(drawn(1 | 1 << 29), [RED, BLUE, GREEN, CLEAR]);
    assert_eq!(drawn(7), [CLEAR; 4]);
}

#[test]
fn what_is_not_supported_is_named() {
    let refusal = |file: File, frames: &[Vec<Chunk>]| decode(&file.write(frames)).unwrap_err().to_string();
    let external = vec![tileset(2, 2, None), Layer::TILEMAP.chunk(), Cel::on(0).tiles(&[1])];
    assert!(refusal(File::DOT, &[external]).contains("a tileset that is kept in another file"));
    assert!(
        refusal(File::DOT, &[vec![Layer { mode: 19, ..Layer::PLAIN }.chunk()]]).contains("blend mode 19")
    );
    assert!(
        refusal(File { size: [5000, 5000], ..File::DOT }, &[vec![], vec![]])
            .contains("2 frames of 5000 x 5000")
    );
    let bomb = vec![Layer::PLAIN.chunk(), Cel { size: [65535; 2], ..Cel::on(0) }.packed(&RED)];
    assert!(refusal(File::DOT, &[bomb]).contains("pixels in its cels"));
    let huge = decode(&File { size: [65535, 9], ..File::DOT }.write(&[vec![]]));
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
    first.extend([palette(&[RED]), tags(&[("a", [0, 1, 2, 3])]), Layer::GROUP.chunk(), Layer::INNER.chunk()]);
    first.push(Cel::on(2).packed(&RED));
    let file = File { size: [2, 2], flattens_groups: true, ..File::DOT };
    crate::image::tests::survives_cuts_and_damage(&file.write(&[first, vec![Cel::on(2).linked(0)]]));
}
