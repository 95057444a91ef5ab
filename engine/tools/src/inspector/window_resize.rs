//! Makes the window larger while the panel is open, where the monitor has room, so that the game keeps its size.

use glam::{UVec2, Vec2, uvec2};
use winit::dpi::PhysicalSize;
use winit::window::Window;

/// The smallest window that the panel fits in comfortably, in points.
const MIN_SIZE: Vec2 = Vec2::new(960.0, 540.0);

/// The window's size before and after it was enlarged, in pixels.
pub struct WindowResize {
    from: PhysicalSize<u32>,
    to: PhysicalSize<u32>,
}

impl WindowResize {
    /// Asks to enlarge the window by `by` points. Returns `None` if the size does not change.
    pub fn request(window: &Window, by: Vec2) -> Option<Self> {
        let monitor =
            window.current_monitor().filter(|_| window.fullscreen().is_none() && !window.is_maximized())?;
        let pixels = |size: PhysicalSize<u32>| uvec2(size.width, size.height);
        let (from, scale) = (window.inner_size(), window.scale_factor() as f32);
        let wanted = (pixels(from).as_vec2() + by * scale).max(MIN_SIZE * scale).ceil().as_uvec2();
        // Wayland does not report a window's position.
        let corner = window.inner_position().map_or(UVec2::ZERO, |corner| {
            let origin = monitor.position();
            uvec2((corner.x - origin.x).max(0) as u32, (corner.y - origin.y).max(0) as u32)
        });
        let size = wanted.min(pixels(monitor.size()).saturating_sub(corner)).max(pixels(from));
        let to = PhysicalSize::new(size.x, size.y);
        (to != from).then(|| Self { from, to: window.request_inner_size(to).unwrap_or(to) })
    }

    /// Restores the old size, unless the user has resized the window since.
    pub fn undo(self, window: &Window) {
        if window.inner_size() == self.to {
            let _ = window.request_inner_size(self.from);
        }
    }
}
