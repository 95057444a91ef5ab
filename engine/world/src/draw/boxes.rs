//! Draws the shapes that controls are made of: nine-slice images, icons and strokes.

use std::rc::Rc;

use glam::{DAffine2, DVec2, Vec4, dvec2};

use super::brush::Brush;
use super::quad::Fill;
use crate::layout_rect::Bounds;
use crate::{Color, Tree};

/// A part of an image of the draw list, in texels.
#[derive(Clone, Copy)]
pub(super) struct Picture {
    image: u32,
    pub texels: Bounds,
}

impl Picture {
    pub fn part(self, texels: Bounds) -> Self {
        Self { texels, ..self }
    }
}

impl Brush<'_> {
    /// `None` if there is no path, or the image is not loaded.
    pub fn whole_picture(&mut self, tree: &Tree, path: &Option<Rc<str>>) -> Option<Picture> {
        let (image, size) = self.images.by_path(tree, path.as_ref()?)?;
        Some(Picture { image, texels: Bounds::new(DVec2::ZERO, size) })
    }
    /// Stretches a picture over a box. An upright one snaps to pixels, so that neighbours leave no seam.
    pub fn picture(&mut self, Picture { image, texels }: Picture, Bounds { low, high }: Bounds, color: Vec4) {
        if low.cmplt(high).all() && texels.low.cmplt(texels.high).all() {
            let corners =
                [low, low.with_x(high.x), low.with_y(high.y)].map(|at| self.to_pixels.transform_point2(at));
            let corners = if self.is_axis_aligned() { corners.map(DVec2::round) } else { corners };
            let fill = Fill::Image { image, from: texels.low.as_vec2(), to: texels.high.as_vec2() };
            self.quads.add(corners, self.tint * color, fill, self.z);
        }
    }

    /// Nine-slice scaling: the margins, which are left, top, right and bottom in texels, keep their size at `scale`
    /// unless the box is too small for them.
    pub fn nine_slice(&mut self, picture: Picture, margins: &[f64], scale: f64, bounds: Bounds, color: Vec4) {
        let (start, end) = (dvec2(margins[0], margins[1]), dvec2(margins[2], margins[3]));
        let cuts = |bounds: Bounds, scale: DVec2| {
            let scale = scale.min(bounds.size() / (start + end).max(DVec2::splat(f64::EPSILON)));
            ([bounds.low, bounds.low + start * scale, bounds.high - end * scale, bounds.high], scale)
        };
        let (texels, shrunk) = cuts(picture.texels, DVec2::ONE);
        // Margins that meet leave no middle, so the texels where they do are stretched.
        let missing = (1.0 - (texels[2] - texels[1])).max(DVec2::ZERO) / 2.0;
        let middle = [texels[1] - missing, texels[2] + missing].map(|at| at.max(texels[0]).min(texels[3]));
        let (places, _) = cuts(bounds, shrunk * scale);
        for (x, y) in (0..9).map(|patch| (patch % 3, patch / 3)) {
            let patch = |cuts: [DVec2; 4]| Bounds {
                low: dvec2(cuts[x].x, cuts[y].y),
                high: dvec2(cuts[x + 1].x, cuts[y + 1].y),
            };
            let mut part = patch(texels);
            for axis in [0, 1].into_iter().filter(|&axis| [x, y][axis] == 1) {
                (part.low[axis], part.high[axis]) = (middle[0][axis], middle[1][axis]);
            }
            self.picture(picture.part(part), patch(places), color);
        }
    }

    /// An antialiased polyline with round ends.
    pub fn strokes(&mut self, points: &[DVec2], width: f64, color: Color) {
        let upright = self.to_pixels;
        for &[from, to] in points.array_windows() {
            let (along, length) = (to - from).normalize_and_length();
            self.to_pixels = upright * DAffine2::from_cols(along, along.perp(), from);
            self.rounded_box(DVec2::splat(-width / 2.0), dvec2(length + width, width), width, None, color);
        }
        self.to_pixels = upright;
    }
}
