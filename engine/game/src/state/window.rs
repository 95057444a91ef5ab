//! What scripts ask of the window. A script reads back what it has asked for, so a replay is the same on any machine.

use std::rc::Rc;

use glam::DVec2;

/// The values of `window.cursor` that are no image.
pub const CURSOR_NAMES: [&str; 3] = ["default", "hidden", "pointer"];

#[derive(Clone, Debug, PartialEq)]
pub struct WindowOptions {
    pub fullscreen: bool,
    pub vsync: bool,
    /// A multiple of the design size. 0 leaves it to the monitor.
    pub scale: u32,
    pub cursor: Cursor,
}

impl Default for WindowOptions {
    fn default() -> Self {
        Self { fullscreen: false, vsync: true, scale: 0, cursor: Cursor::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cursor {
    pub shape: CursorShape,
    /// The hotspot, in the image's pixels.
    pub origin: DVec2,
    pub is_confined: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum CursorShape {
    #[default]
    Default,
    Hidden,
    Pointer,
    Image(Rc<str>),
}

impl CursorShape {
    const NAMED: [Self; 3] = [Self::Default, Self::Hidden, Self::Pointer];

    pub fn named(name: &str) -> Option<Self> {
        CURSOR_NAMES.into_iter().zip(Self::NAMED).find(|(known, _)| *known == name).map(|(_, shape)| shape)
    }

    pub fn image(&self) -> Option<&Rc<str>> {
        if let Self::Image(path) = self { Some(path) } else { None }
    }

    pub fn name(&self) -> &str {
        let index = Self::NAMED.iter().position(|shape| shape == self).unwrap_or_default();
        self.image().map_or(CURSOR_NAMES[index], |path| path)
    }
}
