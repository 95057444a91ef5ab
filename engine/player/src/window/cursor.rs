//! The mouse cursor: its shape, and keeping it inside the window.

use glam::{DVec2, UVec2};
use hotfoot_assets::{Image, ImageVersion, Images};
use hotfoot_game::{Cursor, CursorShape};
use winit::dpi::PhysicalPosition;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, CursorIcon, CustomCursor, CustomCursorSource, Window};

/// In pixels. Not every desktop shows a larger one.
const MAX_SIDE: u32 = 256;

/// What the window has been given. Only changes are passed on.
#[derive(Default)]
pub(super) struct WindowCursor {
    look: (CursorShape, DVec2, Option<(ImageVersion, u32)>),
    is_confined: bool,
    /// The system cannot confine it, as macOS cannot, so it is moved back when it leaves.
    needs_warping: bool,
}

impl WindowCursor {
    /// `zoom` is how many of the cursor's pixels stand for one of the game's.
    pub fn set_look(
        &mut self,
        events: &ActiveEventLoop,
        window: &Window,
        cursor: &Cursor,
        images: &Images,
        zoom: f64,
    ) {
        let (path, zoom) = (cursor.shape.image(), (zoom.round() as u32).max(1));
        let version = path.and_then(|path| images.version_of(path));
        let look = (cursor.shape.clone(), cursor.origin, version.map(|version| (version, zoom)));
        if look == self.look {
            return;
        }
        self.look = look;
        window.set_cursor_visible(cursor.shape != CursorShape::Hidden);
        match path.and_then(|path| images.get(path)).and_then(|image| source(&image, cursor.origin, zoom)) {
            Some(source) => window.set_cursor(events.create_custom_cursor(source)),
            None if cursor.shape == CursorShape::Pointer => window.set_cursor(CursorIcon::Pointer),
            None => window.set_cursor(CursorIcon::Default),
        }
    }

    pub fn set_confined(&mut self, window: &Window, is_confined: bool) {
        if std::mem::replace(&mut self.is_confined, is_confined) != is_confined {
            let mode = if is_confined { CursorGrabMode::Confined } else { CursorGrabMode::None };
            self.needs_warping = window.set_cursor_grab(mode).is_err() && is_confined;
        }
    }

    /// The cursor has left a window of that size. It was last seen at `pointer`.
    pub fn bring_back(&self, window: &Window, pointer: DVec2, size: UVec2) {
        if self.needs_warping {
            let inside = pointer.min(size.as_dvec2() - 2.0).max(DVec2::ONE);
            let _ = window.set_cursor_position(PhysicalPosition::new(inside.x, inside.y));
        }
    }
}

/// It grows with the game's picture, by whole steps.
fn source(image: &Image, origin: DVec2, zoom: u32) -> Option<CustomCursorSource> {
    let longer = image.width().max(image.height());
    let side = (longer * zoom.min(MAX_SIDE / longer).max(1)).min(MAX_SIDE);
    let scaled = image.scaled_to(side);
    let size = UVec2::from(scaled.size());
    let hotspot = (origin * f64::from(side) / f64::from(longer)).as_uvec2().min(size - 1);
    let [width, height, x, y] = [size.x, size.y, hotspot.x, hotspot.y].map(|pixels| pixels as u16);
    CustomCursor::from_rgba(scaled.rgba(), width, height, x, y).ok()
}
