//! Keeps the game running while Windows holds the event loop, as it does while a title bar is held or its menu is open.
//! Redraws still get through then, and a redraw runs the ticks that are due.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use winit::window::Window;

const PERIOD: Duration = Duration::from_millis(15);

pub(super) struct Heartbeat(Arc<AtomicBool>);

impl Heartbeat {
    /// Its thread ends when it is dropped.
    pub fn start(window: &Arc<Window>) -> Self {
        let has_turned = Arc::new(AtomicBool::new(true));
        let (seen, window) = (Arc::downgrade(&has_turned), Arc::downgrade(window));
        let watch = move || {
            while let Some(has_turned) = seen.upgrade().map(|seen| seen.swap(false, Ordering::Relaxed)) {
                if !has_turned && let Some(window) = window.upgrade() {
                    window.request_redraw();
                }
                std::thread::sleep(PERIOD);
            }
        };
        // Without a thread to spare, the game only stands still meanwhile.
        let _ = std::thread::Builder::new().name("heartbeat".to_owned()).spawn(watch);
        Self(has_turned)
    }

    /// The event loop has turned by itself.
    pub fn beat(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
