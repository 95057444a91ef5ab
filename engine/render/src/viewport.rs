//! Scaling the game's screen to the window (stretch modes), with letterboxing and integer scaling.

use glam::{DVec2, UVec2};
use hotfoot_world::draw::View;
use hotfoot_world::settings::Scaling;

/// Where the game's screen lies in a window. Window pixels are physical ones, so display scaling plays no part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The whole window, in pixels.
    pub window: UVec2,
    /// The top left pixel of the picture. What lies outside the picture is black.
    pub corner: UVec2,
    /// The picture's size in pixels. It always ends inside the window.
    pub pixels: UVec2,
    /// The number of window pixels per unit of screen space.
    pub scale: f64,
    /// The size that scripts see. It is the design size, which `expand` extends along one axis.
    pub screen_size: DVec2,
}

impl Viewport {
    /// A side of zero, as a minimised window has, is treated as one pixel.
    pub fn new(design: UVec2, window: UVec2, scaling: Scaling) -> Self {
        let (design, window) = (design.max(UVec2::ONE).as_dvec2(), window.max(UVec2::ONE));
        let room = window.as_dvec2() / design;
        let fit = room.min_element();
        // A window smaller than the design size has no integer scale, so the picture is shrunk rather than cropped.
        let scale = if scaling == Scaling::Integer && fit >= 1.0 { fit.floor() } else { fit };
        let screen_size = if scaling == Scaling::Expand { design * (room / fit) } else { design };
        let pixels = (screen_size * scale).round().as_uvec2().clamp(UVec2::ONE, window);
        Self { window, corner: (window - pixels) / 2, pixels, scale, screen_size }
    }

    /// Fits the picture into a part of the window, without enlarging it. The screen size that scripts see is
    /// unchanged.
    pub fn fitted_into(self, corner: UVec2, room: UVec2, scaling: Scaling) -> Self {
        let corner = corner.min(self.window - 1);
        let room = room.clamp(UVec2::ONE, self.window - corner);
        let fit = (room.as_dvec2() / self.screen_size).min_element().min(self.scale);
        let scale = if scaling == Scaling::Integer && fit >= 1.0 { fit.floor() } else { fit };
        let pixels = (self.screen_size * scale).round().as_uvec2().clamp(UVec2::ONE, room);
        Self { corner: corner + (room - pixels) / 2, pixels, scale, ..self }
    }

    /// Converts window pixels to screen space. A point on a black bar lies outside `screen_size`.
    pub fn to_screen(&self, window_point: DVec2) -> DVec2 {
        (window_point - self.corner.as_dvec2()) / self.scale
    }

    /// The view in which world and screen coincide.
    pub fn view(&self) -> View {
        View { pixel_scale: self.scale, ..View::new(self.screen_size) }
    }

    /// The letterbox bars outside the picture, as opposite corners in the picture's pixels.
    pub(crate) fn letterbox_bars(&self) -> impl Iterator<Item = [DVec2; 2]> {
        let (start, end) = (-self.corner.as_dvec2(), (self.window - self.corner).as_dvec2());
        let picture = self.pixels.as_dvec2();
        let sides = [
            [start, end.with_x(0.0)],
            [start, end.with_y(0.0)],
            [start.with_x(picture.x), end],
            [start.with_y(picture.y), end],
        ];
        sides.into_iter().filter(|[from, to]| from.cmplt(*to).all())
    }
}

#[cfg(test)]
mod tests {
    use glam::{dvec2, uvec2};

    use super::*;

    const DESIGN: UVec2 = uvec2(960, 540);
    const MODES: [Scaling; 3] = [Scaling::Fit, Scaling::Integer, Scaling::Expand];

    #[test]
    fn fit_fills_one_axis_and_centers_the_other() {
        let viewport = Viewport::new(DESIGN, uvec2(1440, 1000), Scaling::Fit);
        assert_eq!((viewport.scale, viewport.corner, viewport.pixels), (1.5, uvec2(0, 95), uvec2(1440, 810)));
        assert_eq!(viewport.screen_size, dvec2(960.0, 540.0));
        assert_eq!(viewport.to_screen(dvec2(150.0, 110.0)), dvec2(100.0, 10.0));
    }

    #[test]
    fn integer_rounds_down_but_never_crops() {
        let large = Viewport::new(DESIGN, uvec2(2560, 1440), Scaling::Integer);
        assert_eq!((large.scale, large.corner, large.pixels), (2.0, uvec2(320, 180), uvec2(1920, 1080)));
        assert_eq!(Viewport::new(DESIGN, uvec2(480, 400), Scaling::Integer).scale, 0.5);
    }

    #[test]
    fn expand_shows_more_in_place_of_bars() {
        let wide = Viewport::new(DESIGN, uvec2(2400, 1080), Scaling::Expand);
        assert_eq!((wide.scale, wide.screen_size), (2.0, dvec2(1200.0, 540.0)));
        assert_eq!(wide.letterbox_bars().count(), 0);
        assert_eq!(Viewport::new(DESIGN, uvec2(1001, 999), Scaling::Expand).screen_size.x, 960.0);
    }

    #[test]
    fn in_a_part_of_the_window_the_game_sees_the_same_screen() {
        for scaling in MODES {
            let whole = Viewport::new(DESIGN, uvec2(2400, 1080), scaling);
            for room in [uvec2(1500, 1000), uvec2(0, 0), uvec2(9000, 9000)] {
                let part = whole.fitted_into(UVec2::ZERO, room, scaling);
                assert_eq!(part.screen_size, whole.screen_size);
                assert!((part.corner + part.pixels).cmple(room.clamp(UVec2::ONE, whole.window)).all());
            }
        }
    }

    #[test]
    fn the_picture_stays_inside_any_window_and_its_center_is_the_center() {
        let odd =
            [1.0, 1.25, 1.5, 2.0].map(|display_scale| (dvec2(1001.0, 701.0) * display_scale).as_uvec2());
        let degenerate = [uvec2(0, 0), uvec2(1280, 0), uvec2(1, 1), uvec2(3, 9000)];
        for scaling in MODES {
            for window in odd.into_iter().chain(degenerate) {
                let viewport = Viewport::new(DESIGN, window, scaling);
                assert!((viewport.corner + viewport.pixels).cmple(viewport.window).all(), "{viewport:?}");
                assert!(viewport.screen_size.is_finite() && viewport.scale > 0.0, "{viewport:?}");
                let miss = viewport.to_screen(viewport.window.as_dvec2() / 2.0) - viewport.screen_size / 2.0;
                assert!(miss.abs().max_element() * viewport.scale <= 1.0, "{viewport:?}");
            }
        }
    }
}
