//! The system's clipboard. In a browser the page copies and pastes, as only its own events may.

/// It connects on first use, and then stays: on X11 and Wayland, what was copied lasts only as long as that.
#[derive(Default)]
pub struct Clipboard(#[cfg(not(target_family = "wasm"))] Option<arboard::Clipboard>);

#[cfg(not(target_family = "wasm"))]
impl Clipboard {
    fn connected(&mut self) -> Option<&mut arboard::Clipboard> {
        let warn =
            |why: &_| crate::terminal::eprint(format_args!("warning: the clipboard cannot be used: {why}"));
        self.0 = self.0.take().or_else(|| arboard::Clipboard::new().inspect_err(warn).ok());
        self.0.as_mut()
    }

    /// It is empty if the clipboard holds no text.
    pub fn text(&mut self) -> String {
        self.connected().and_then(|clipboard| clipboard.get_text().ok()).unwrap_or_default()
    }

    pub fn set_text(&mut self, text: String) {
        if let Some(Err(why)) = self.connected().map(|clipboard| clipboard.set_text(text)) {
            crate::terminal::eprint(format_args!("warning: the text cannot be copied: {why}"));
        }
    }
}

#[cfg(target_family = "wasm")]
impl Clipboard {
    pub fn text(&mut self) -> String {
        String::new()
    }

    pub fn set_text(&mut self, _: String) {}
}
