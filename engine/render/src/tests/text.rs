use hotfoot_world::Value;
use hotfoot_world::draw::{Figure, Stamp, Writing};

use super::*;

impl Stage {
    fn add(&mut self, parent: NodeId, node_type: NodeType, properties: &[(&str, Value)]) -> NodeId {
        let id = self.tree.add(parent, node_type).unwrap();
        properties.iter().for_each(|(name, value)| self.set(id, name, value.clone()));
        id
    }

    fn set(&mut self, id: NodeId, name: &str, value: impl Into<Value>) {
        self.tree.node_type(id).property(name).unwrap().set(&mut self.tree, id, value.into()).unwrap();
    }

    fn label(&mut self, text: &str, font_size: f64) -> NodeId {
        self.add(self.root, NodeType::Label, &[("text", text.into()), ("font_size", font_size.into())])
    }
}

/// The corners, both inclusive, of the bounding box of all non-black pixels.
fn ink(image: &Image) -> [UVec2; 2] {
    let all = (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| uvec2(x, y)));
    let lit: Vec<_> = all.filter(|at| image.pixel(at.x, at.y) != BLACK).collect();
    [UVec2::min, UVec2::max].map(|pick| lit.iter().copied().reduce(pick).expect("nothing is drawn"))
}

#[test]
fn text_is_as_sharp_zoomed_or_in_a_large_window_as_at_that_size() {
    let mut large = Stage::new(400, 200);
    large.label("Hg 42", 96.0);
    let wanted = large.picture();
    assert!(count(&wanted, WHITE) > 1500);

    let (mut zoomed, mut stretched) = (Stage::new(400, 200), Stage::new(100, 50));
    zoomed.zoom = 4.0;
    stretched.viewport = Viewport::new(uvec2(100, 50), uvec2(400, 200), Scaling::Fit);
    stretched.filter = Filter::Linear;
    for mut stage in [zoomed, stretched] {
        stage.label("Hg 42", 24.0);
        assert!(stage.picture() == wanted);
    }
}

#[test]
fn text_keeps_its_pixels_between_whole_positions() {
    let mut stage = Stage::new(80, 40);
    let label = stage.label("Hill", 16.0);
    let wanted = stage.picture();
    stage.set(label, "position", dvec2(0.3, 0.4));
    assert!(stage.picture() == wanted);
}

#[test]
fn lines_are_aligned_and_wrapped_in_the_label() {
    let mut stage = Stage::new(200, 100);
    let label = stage.label("HH", 20.0);
    stage.set(label, "size", dvec2(200.0, 100.0));
    let [low, high] = ink(&stage.picture());
    assert!(low.x <= 3 && high.y < 23, "{low} {high}");
    stage.set(label, "align", "center");
    let [low, high] = ink(&stage.picture());
    assert!((low.x + high.x).abs_diff(199) <= 2, "{low} {high}");
    stage.set(label, "align", "right");
    stage.set(label, "vertical_align", "bottom");
    let [low, high] = ink(&stage.picture());
    assert!(high.x >= 196 && low.y > 77, "{low} {high}");
    stage.set(label, "text", "HHHHHHHH HHHHHHHH");
    let [low, _] = ink(&stage.picture());
    assert!(low.x > 70 && low.y < 65, "{low}");
}

#[test]
fn an_outline_lies_round_the_letters() {
    let mut stage = Stage::new(80, 80);
    let label = stage.label(" H", 48.0);
    let (plain, [low, high]) = (count(&stage.picture(), WHITE), ink(&stage.picture()));
    stage.set(label, "outline", 3.0);
    stage.set(label, "outline_color", "#ff0000");
    let picture = stage.picture();
    assert_eq!(ink(&picture), [low - 3, high + 3]);
    assert!(count(&picture, WHITE) == plain && count(&picture, RED) > 300);
}

#[test]
fn glyphs_sort_with_sprites_in_one_draw_call_and_a_screen_is_over_both() {
    let mut stage = Stage::new(64, 64);
    stage.load("red", plain(64, 64, RED));
    let label = stage.label("H", 48.0);
    let sprite = stage.add_sprite("red", 0.0, 0.0);
    assert_eq!(count(&stage.picture(), WHITE), 0);
    stage.set(label, "z", 1);
    let (wanted, stats) = stage.draw_at(1.0);
    assert!(count(&wanted, WHITE) > 100);
    assert_eq!(stats, FrameStats { draw_calls: 1, pages: 1 });

    stage.tree.remove(label);
    let screen = stage.add(stage.root, NodeType::Screen, &[]);
    stage.add(screen, NodeType::Label, &[("text", "H".into()), ("font_size", 48.into())]);
    stage.set(sprite, "z", i64::from(i32::MAX));
    (stage.origin, stage.zoom) = (dvec2(10.0, 10.0), 2.0);
    assert!(stage.picture() == wanted);
}

#[test]
fn a_zoom_through_many_sizes_keeps_the_atlas_small() {
    let mut stage = Stage::new(8, 8);
    stage.label("I", 300.0);
    let mut eras = std::collections::BTreeSet::new();
    for step in 0..40 {
        stage.zoom = 2.0 + f64::from(step) / 60.0;
        stage.canvas.clear();
        let writing = Writing { font_size: 280.0, ..Writing::new("W".into(), DVec2::ZERO) };
        stage.canvas.figure(Figure::Text(writing)).unwrap();
        assert!(stage.stats().pages <= 2);
        eras.insert(stage.list.glyphs().era());
    }
    assert!(eras.len() > 1);
}

#[test]
fn absurd_scales_draw_without_trouble() {
    let mut stage = Stage::new(16, 16);
    let button = stage.add(stage.root, NodeType::Button, &[("text", "I".into()), ("font_size", 2000.into())]);
    for scale in [0.0, 1e-300, -1.0, 1e9, 1e300] {
        stage.set(button, "scale", DVec2::splat(scale));
        assert!(stage.stats().pages <= 1);
    }
}

#[test]
fn a_panel_has_round_corners_and_a_crisp_border() {
    let mut stage = Stage::new(60, 40);
    let style = [("color", "#ff0000".into()), ("border_color", "#00ff00".into()), ("border", 2.into())];
    let panel = stage.add(stage.root, NodeType::Panel, &style);
    stage.set(panel, "size", dvec2(41.0, 30.0));
    stage.set(panel, "position", dvec2(5.2, 5.0));
    let picture = stage.picture();
    assert_eq!([4, 5, 6, 7, 25].map(|x| picture.pixel(x, 20)), [BLACK, GREEN, GREEN, RED, RED]);
    assert_eq!(picture.pixel(5, 5), BLACK);
    stage.set(panel, "corner_radius", 0.0);
    let picture = stage.picture();
    assert_eq!((count(&picture, RED), count(&picture, GREEN)), (37 * 26, 41 * 30 - 37 * 26));
}

#[test]
fn a_canvas_keeps_shapes_images_and_text_in_order() {
    let mut stage = Stage::new(40, 40);
    stage.load("pair", Image::new(2, 1, [RED, GREEN].concat()));
    let stamp = Stamp { size: Some(dvec2(-40.0, 40.0)), ..Stamp::new("pair".into(), dvec2(20.0, 20.0)) };
    stage.canvas.figure(Figure::Texture(stamp)).unwrap();
    stage.canvas.rectangle(dvec2(20.0, 10.0), dvec2(40.0, 20.0), Color::from_bytes(MAGENTA)).unwrap();
    stage.canvas.figure(Figure::Text(Writing::new("H".into(), DVec2::ZERO))).unwrap();
    let picture = stage.picture();
    assert_eq!([(0, 39), (39, 39), (39, 0)].map(|(x, y)| picture.pixel(x, y)), [GREEN, RED, MAGENTA]);
    assert!(count(&picture, WHITE) > 10);
}
