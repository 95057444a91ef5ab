//! Plays a game in a window.

mod app;
mod clipboard;
mod cursor;
mod display;
#[cfg(target_family = "wasm")]
pub(crate) mod ending;
mod error;
mod graphics;
mod heartbeat;
mod icon;
mod links;
mod pacer;
mod size;
mod surface;
mod typing;

use winit::event_loop::EventLoop;

use crate::runner::Runner;

pub use app::Pace;
pub use clipboard::Clipboard;
pub use display::DrawTimes;
pub use error::WindowError;

const IS_IN_BROWSER: bool = cfg!(target_family = "wasm");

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

    /// A function that any thread can call to have [`Session::poll`](crate::Session::poll) run at once.
    #[cfg(not(target_family = "wasm"))]
    pub fn waker(&self) -> impl Fn() + Send + 'static + use<> {
        let proxy = self.events.create_proxy();
        // Once the window has closed there is nobody to wake.
        move || _ = proxy.send_event(())
    }

    /// Opens the window, and returns when the player closes it or the game has finished.
    #[cfg(not(target_family = "wasm"))]
    pub fn run(self, runner: &mut Runner, pace: Pace) -> Result<DrawTimes, WindowError> {
        let mut app = app::App::new(runner, pace);
        let ended = self.events.run_app(&mut app);
        let times = app.into_result()?;
        ended.map(|()| times).map_err(|error| WindowError::System(error.to_string()))
    }

    /// Starts to play in the page's canvas, and returns at once, as the browser owns the event loop.
    #[cfg(target_family = "wasm")]
    pub fn spawn(self, runner: &'static mut Runner<'static>) {
        winit::platform::web::EventLoopExtWebSys::spawn_app(
            self.events,
            app::App::new(runner, Pace::RealTime),
        );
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
