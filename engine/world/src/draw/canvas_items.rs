//! Text, images, rounded boxes and transforms on a canvas.

use std::rc::Rc;

use glam::{DAffine2, DVec2};

use super::brush::Brush;
use super::quad::Fill;
use super::text::TextPlacement;
use crate::text::{Font, REGULAR_WEIGHT, TextBlock, TextStyle};
use crate::{Color, Rectangle, Tree};

#[derive(Clone, Debug, PartialEq)]
pub enum CanvasItem {
    Text(CanvasText),
    Texture(CanvasImage),
    /// With a `border`, only a line of that width just inside its edge.
    Box {
        center: DVec2,
        size: DVec2,
        radius: f64,
        border: Option<f64>,
        color: Color,
    },
    /// Places all that is drawn after it.
    Transform(DAffine2),
}

#[derive(Clone, Debug, PartialEq)]
pub struct CanvasText {
    pub text: Rc<str>,
    /// The top of its first line.
    pub position: DVec2,
    /// The fraction of each line that lies left of `position`.
    pub align: f64,
    /// The wrap width.
    pub width: Option<f64>,
    pub font: Option<Rc<[Rc<str>]>>,
    /// `None` is the font's default.
    pub font_size: Option<f64>,
    pub font_weight: u16,
    pub markup: bool,
    pub color: Color,
    pub outline: f64,
    pub outline_color: Color,
}

impl CanvasText {
    pub fn new(text: Rc<str>, position: DVec2) -> Self {
        Self {
            text,
            position,
            align: 0.0,
            width: None,
            font: None,
            font_size: None,
            font_weight: REGULAR_WEIGHT,
            markup: false,
            color: Color::WHITE,
            outline: 0.0,
            outline_color: Color::BLACK,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CanvasImage {
    pub file: Rc<str>,
    pub center: DVec2,
    /// `None` means the size of the image or region. A negative component mirrors it.
    pub size: Option<DVec2>,
    pub region: Option<Rectangle>,
    pub rotation: f64,
    pub tint: Color,
}

impl CanvasImage {
    pub fn new(file: Rc<str>, center: DVec2) -> Self {
        Self { file, center, size: None, region: None, rotation: 0.0, tint: Color::WHITE }
    }
}

impl Brush<'_> {
    pub(super) fn canvas_item(&mut self, tree: &Tree, figure: &CanvasItem) {
        match figure {
            CanvasItem::Text(writing) => self.canvas_text(tree, writing),
            CanvasItem::Texture(stamp) => self.canvas_image(tree, stamp),
            &CanvasItem::Box { center, size, radius, border, color } => {
                self.rounded_box(center - size / 2.0, size, radius.max(0.0), border, color)
            }
            CanvasItem::Transform(_) => {}
        }
    }

    fn canvas_text(&mut self, tree: &Tree, writing: &CanvasText) {
        let font = Font::named(tree.assets(), writing.font.as_deref().unwrap_or_default());
        let size = writing.font_size.unwrap_or_else(|| font.default_size());
        let style = TextStyle { font, size, weight: writing.font_weight, line_spacing: 1.0 };
        let block = match writing.markup {
            true => TextBlock::with_markup(&writing.text, style, writing.width, tree),
            false => TextBlock::new(&writing.text, style, writing.width),
        };
        let margins =
            TextPlacement { corner: writing.position, width: 0.0, align: writing.align, is_scaling: false };
        if writing.outline > 0.0 {
            self.text(tree, &block, margins, writing.outline_color, writing.outline);
        }
        self.text(tree, &block, margins, writing.color, 0.0);
    }

    fn canvas_image(&mut self, tree: &Tree, stamp: &CanvasImage) {
        let Some((image, size)) = self.images.by_path(tree, &stamp.file) else { return };
        let whole = Rectangle { position: DVec2::ZERO, size };
        let region = stamp.region.unwrap_or(whole);
        let (low, high) = (region.position.max(DVec2::ZERO), (region.position + region.size).min(whole.size));
        if low.cmplt(high).all() {
            let (scale, turn) =
                (stamp.size.map_or(DVec2::ONE, |size| size / region.size), DVec2::from_angle(stamp.rotation));
            let place = |texel: DVec2| {
                let offset = (texel - region.position - region.size / 2.0) * scale;
                self.to_pixels.transform_point2(stamp.center + turn.rotate(offset))
            };
            let corners = [low, low.with_x(high.x), low.with_y(high.y)].map(place);
            let fill = Fill::Image { image, from: low.as_vec2(), to: high.as_vec2() };
            self.quads.add(corners, self.tint * stamp.tint.to_vec4(), fill, self.z);
        }
    }
}
