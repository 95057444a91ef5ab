//! Chooses the window's size. It is in physical pixels, so that pixel art stays sharp at any display scale.

use glam::UVec2;

/// The share of a monitor's width and height that leaves room for a title bar and a task bar.
const ROOM: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct WindowSize {
    pub pixels: UVec2,
    /// There is no room for even the design size, so the desktop had better fit the window in.
    pub is_tight: bool,
}

/// `scale` is that of `window.scale`. A window that a player has asked for may take the whole monitor.
pub(super) fn choose(design: UVec2, scale: u32, monitor: Option<UVec2>) -> WindowSize {
    let Some(monitor) = monitor.filter(|monitor| monitor.min_element() > 0) else {
        return WindowSize { pixels: design, is_tight: false };
    };
    let fit = (monitor.as_dvec2() / design.as_dvec2()).min_element();
    let multiple = if scale == 0 { (fit * ROOM).floor() } else { fit.floor().min(scale.into()) };
    let pixels = (design.as_dvec2() * multiple.max(fit.min(1.0))).round().as_uvec2().max(UVec2::ONE);
    WindowSize { pixels, is_tight: multiple < 1.0 }
}

/// Wayland takes whole logical pixels. One pixel too few would cost `integer` scaling a whole step.
pub(super) fn in_whole_points(pixels: UVec2, display_scale: f64) -> UVec2 {
    ((pixels.as_dvec2() / display_scale - 1e-6).ceil() * display_scale).round().as_uvec2()
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    #[test]
    fn it_is_the_largest_whole_multiple_that_leaves_room() {
        let full_hd = Some(uvec2(1920, 1080));
        for (design, scale, monitor, pixels, is_tight) in [
            ([320, 180], 0, full_hd, [1600, 900], false),
            ([960, 540], 0, full_hd, [960, 540], false),
            ([960, 540], 0, Some(uvec2(3840, 2160)), [2880, 1620], false),
            ([1920, 1080], 0, full_hd, [1920, 1080], true),
            ([3840, 1080], 0, full_hd, [1920, 540], true),
            ([320, 180], 2, full_hd, [640, 360], false),
            ([320, 180], 64, full_hd, [1920, 1080], false),
            ([320, 180], 0, None, [320, 180], false),
        ] {
            assert_eq!(choose(design.into(), scale, monitor), WindowSize { pixels: pixels.into(), is_tight });
        }
    }

    #[test]
    fn no_display_scale_takes_a_pixel_away() {
        for (scale, width) in
            [1.0, 1.25, 1.5, 1.75, 2.0].into_iter().flat_map(|it| (1..2000).map(move |w| (it, w)))
        {
            let asked = in_whole_points(uvec2(width, 1), scale).x;
            let given = ((f64::from(asked) / scale).round() * scale).round() as u32;
            assert!((width..=width + 2).contains(&given), "{width} at {scale}");
        }
    }
}
