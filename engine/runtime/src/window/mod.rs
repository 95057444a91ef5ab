//! Plays a game in a window.

mod app;
mod display;
mod icon;
mod pacer;
mod play;
mod surface;

use std::fmt;

use hotfoot_render::GpuError;
pub use play::{DrawTimes, Play};
use winit::event_loop::EventLoop;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Ticks follow the clock, and frames the monitor.
    RealTime,
    /// This many ticks, with one frame each, as fast as they go.
    Ticks(u64),
}

/// It displays as one sentence.
#[derive(Debug)]
pub enum WindowError {
    NoDisplay,
    #[cfg(target_os = "linux")]
    MissingLibrary {
        name: &'static str,
        package: &'static str,
    },
    /// The window system's own words.
    System(String),
    Gpu(GpuError),
}

impl fmt::Display for WindowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoDisplay => {
                write!(f, "no display could be opened for a window, but `--headless` needs none")
            }
            #[cfg(target_os = "linux")]
            Self::MissingLibrary { name, package } => {
                write!(
                    f,
                    "a window needs the library {name}, so install it (on Debian, the package `{package}`)"
                )
            }
            Self::System(cause) => write!(f, "the window failed: {cause}"),
            Self::Gpu(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for WindowError {}

impl From<GpuError> for WindowError {
    fn from(error: GpuError) -> Self {
        Self::Gpu(error)
    }
}

/// The connection to the window system. A process can make one, on its main thread.
pub struct Desktop {
    events: EventLoop<()>,
}

impl Desktop {
    pub fn connect() -> Result<Self, WindowError> {
        #[cfg(target_os = "linux")]
        check_linux_desktop()?;
        Ok(Self { events: EventLoop::new().map_err(|_| WindowError::NoDisplay)? })
    }

    /// A function that any thread can call to have [`Play::poll`] run at once.
    pub fn waker(&self) -> impl Fn() + Send + 'static + use<> {
        let proxy = self.events.create_proxy();
        // Once the window has closed there is nobody to wake.
        move || _ = proxy.send_event(())
    }

    /// Opens the window, and returns when the player closes it or the game has finished.
    pub fn run(self, play: &mut dyn Play, pace: Pace) -> Result<DrawTimes, WindowError> {
        let mut app = app::App::new(play, pace);
        let ended = self.events.run_app(&mut app);
        let times = app.into_result()?;
        ended.map(|()| times).map_err(|error| WindowError::System(error.to_string()))
    }
}

/// winit panics if a keyboard library is missing, so they are looked for first.
#[cfg(target_os = "linux")]
fn check_linux_desktop() -> Result<(), WindowError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    if !wayland && !is_set("DISPLAY") {
        Err(WindowError::NoDisplay)
    } else if xkbcommon_dl::xkbcommon_option().is_none() {
        Err(WindowError::MissingLibrary { name: "libxkbcommon", package: "libxkbcommon0" })
    } else if !wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        Err(WindowError::MissingLibrary { name: "libxkbcommon-x11", package: "libxkbcommon-x11-0" })
    } else {
        Ok(())
    }
}
