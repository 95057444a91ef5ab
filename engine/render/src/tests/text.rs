use hotfoot_world::Value;
use hotfoot_world::draw::{CanvasImage, CanvasItem, CanvasText};

use super::*;

impl RenderFixture {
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
    let mut large = RenderFixture::new(400, 200);
    large.label("Hg 42", 96.0);
    let wanted = large.picture();
    assert!(count(&wanted, WHITE) > 1500);

    let (mut zoomed, mut stretched) = (RenderFixture::new(400, 200), RenderFixture::new(100, 50));
    zoomed.zoom = 4.0;
    stretched.viewport = Viewport::new(uvec2(100, 50), uvec2(400, 200), Scaling::Fit);
    stretched.filter = TextureFilter::Linear;
    for mut fixture in [zoomed, stretched] {
        fixture.label("Hg 42", 24.0);
        assert!(fixture.picture() == wanted);
    }
}

#[test]
fn text_keeps_its_pixels_between_whole_positions() {
    let mut fixture = RenderFixture::new(80, 40);
    let label = fixture.label("Hill", 16.0);
    let wanted = fixture.picture();
    fixture.set(label, "position", dvec2(0.3, 0.4));
    assert!(fixture.picture() == wanted);
}

#[test]
fn lines_are_aligned_and_wrapped_in_the_label() {
    let mut fixture = RenderFixture::new(200, 100);
    let label = fixture.label("HH", 20.0);
    fixture.set(label, "size", dvec2(200.0, 100.0));
    let [low, high] = ink(&fixture.picture());
    assert!(low.x <= 3 && high.y < 23, "{low} {high}");
    fixture.set(label, "align", "center");
    let [low, high] = ink(&fixture.picture());
    assert!((low.x + high.x).abs_diff(199) <= 2, "{low} {high}");
    fixture.set(label, "align", "right");
    fixture.set(label, "vertical_align", "bottom");
    let [low, high] = ink(&fixture.picture());
    assert!(high.x >= 196 && low.y > 77, "{low} {high}");
    fixture.set(label, "text", "HHHHHHHH HHHHHHHH");
    let [low, _] = ink(&fixture.picture());
    assert!(low.x > 70 && low.y < 65, "{low}");
}

#[test]
fn an_outline_lies_round_the_letters() {
    let mut fixture = RenderFixture::new(80, 80);
    let label = fixture.label(" H", 48.0);
    let (plain, [low, high]) = (count(&fixture.picture(), WHITE), ink(&fixture.picture()));
    fixture.set(label, "outline", 3.0);
    fixture.set(label, "outline_color", "#ff0000");
    let picture = fixture.picture();
    assert_eq!(ink(&picture), [low - 3, high + 3]);
    assert!(count(&picture, WHITE) == plain && count(&picture, RED) > 300);
}

#[test]
fn glyphs_sort_with_sprites_in_one_draw_call_and_a_screen_is_over_both() {
    let mut fixture = RenderFixture::new(64, 64);
    fixture.load("red", plain(64, 64, RED));
    let label = fixture.label("H", 48.0);
    let sprite = fixture.add_sprite("red", 0.0, 0.0);
    assert_eq!(count(&fixture.picture(), WHITE), 0);
    fixture.set(label, "z", 1);
    let (wanted, stats) = fixture.draw_at(1.0);
    assert!(count(&wanted, WHITE) > 100);
    assert_eq!(stats, FrameStats { draw_calls: 1, pages: 1 });

    fixture.tree.remove(label);
    let screen = fixture.add(fixture.root, NodeType::Screen, &[]);
    fixture.add(screen, NodeType::Label, &[("text", "H".into()), ("font_size", 48.into())]);
    fixture.set(sprite, "z", i64::from(i32::MAX));
    (fixture.origin, fixture.zoom) = (dvec2(10.0, 10.0), 2.0);
    assert!(fixture.picture() == wanted);
}

#[test]
fn a_zoom_through_many_sizes_keeps_the_atlas_small() {
    let mut fixture = RenderFixture::new(8, 8);
    fixture.label("I", 300.0);
    let mut generations = std::collections::BTreeSet::new();
    for step in 0..40 {
        fixture.zoom = 2.0 + f64::from(step) / 60.0;
        fixture.canvas.clear();
        let writing = CanvasText { font_size: Some(280.0), ..CanvasText::new("W".into(), DVec2::ZERO) };
        fixture.canvas.add_item(CanvasItem::Text(writing)).unwrap();
        assert!(fixture.stats().pages <= 2);
        generations.insert(fixture.list.glyphs().epoch());
    }
    assert!(generations.len() > 1);
}

#[test]
fn absurd_scales_draw_without_trouble() {
    let mut fixture = RenderFixture::new(16, 16);
    let button =
        fixture.add(fixture.root, NodeType::Button, &[("text", "I".into()), ("font_size", 2000.into())]);
    for scale in [0.0, 1e-300, -1.0, 1e9, 1e300] {
        fixture.set(button, "scale", DVec2::splat(scale));
        assert!(fixture.stats().pages <= 1);
    }
}

#[test]
fn a_panel_has_round_corners_and_a_crisp_border() {
    let mut fixture = RenderFixture::new(60, 40);
    let style = [("color", "#ff0000".into()), ("border_color", "#00ff00".into()), ("border", 2.into())];
    let panel = fixture.add(fixture.root, NodeType::Panel, &style);
    fixture.set(panel, "size", dvec2(41.0, 30.0));
    fixture.set(panel, "position", dvec2(5.2, 5.0));
    let picture = fixture.picture();
    assert_eq!([4, 5, 6, 7, 25].map(|x| picture.pixel(x, 20)), [BLACK, GREEN, GREEN, RED, RED]);
    assert_eq!(picture.pixel(5, 5), BLACK);
    fixture.set(panel, "corner_radius", 0.0);
    let picture = fixture.picture();
    assert_eq!((count(&picture, RED), count(&picture, GREEN)), (37 * 26, 41 * 30 - 37 * 26));
}

#[test]
fn a_canvas_keeps_shapes_images_and_text_in_order() {
    let mut fixture = RenderFixture::new(40, 40);
    fixture.load("pair", Image::new(2, 1, [RED, GREEN].concat()));
    let stamp =
        CanvasImage { size: Some(dvec2(-40.0, 40.0)), ..CanvasImage::new("pair".into(), dvec2(20.0, 20.0)) };
    fixture.canvas.add_item(CanvasItem::Texture(stamp)).unwrap();
    fixture.canvas.rectangle(dvec2(20.0, 10.0), dvec2(40.0, 20.0), Color::from_bytes(MAGENTA)).unwrap();
    fixture.canvas.add_item(CanvasItem::Text(CanvasText::new("H".into(), DVec2::ZERO))).unwrap();
    let picture = fixture.picture();
    assert_eq!([(0, 39), (39, 39), (39, 0)].map(|(x, y)| picture.pixel(x, y)), [GREEN, RED, MAGENTA]);
    assert!(count(&picture, WHITE) > 10);
}
