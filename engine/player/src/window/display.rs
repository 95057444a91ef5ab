//! The game's window: its title, size and fullscreen state, and rendering a frame to it.

use std::sync::Arc;
use std::time::Duration;

use glam::{DVec2, UVec2, uvec2};
use hotfoot_assets::ImageVersion;
use hotfoot_render::{GpuError, RenderFrame, Viewport};
use hotfoot_world::draw::DrawList;
use web_time::Instant;
use winit::dpi::PhysicalSize;
use winit::event::InnerSizeWriter;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window};

use super::cursor::WindowCursor;
use super::graphics::Graphics;
use super::size::{self, WindowSize};
use super::{WindowError, icon};
use crate::Session;

/// What the game last asked of the window. Only changes are passed on, so a player's own resizing stays.
struct WindowRequest {
    title: String,
    icon: Option<ImageVersion>,
    /// The design size, and `window.scale`.
    size: (UVec2, u32),
    fullscreen: bool,
}

/// The time spent in each stage of drawing.
#[derive(Clone, Copy, Default)]
pub struct DrawTimes {
    pub list: Duration,
    pub vertices: Duration,
    /// Uploading, submitting and presenting, with any wait that these bring.
    pub gpu: Duration,
}

pub struct GameWindow {
    graphics: Graphics,
    list: DrawList,
    window: Arc<Window>,
    cursor: WindowCursor,
    is_on_wayland: bool,
    /// The size that was last asked for. While the window has it, the player has not resized it.
    chosen_size: UVec2,
    requested: WindowRequest,
    /// In pixels.
    size: UVec2,
    occluded: bool,
    focused: bool,
    /// As of the last look, which is taken only in a browser.
    was_fullscreen: bool,
    /// Totals over all frames so far.
    pub times: DrawTimes,
}

impl GameWindow {
    pub fn open(events: &ActiveEventLoop, session: &mut dyn Session) -> Result<Self, WindowError> {
        let (settings, options) = (session.game().settings(), session.window_options());
        let requested = WindowRequest {
            title: settings.game.name.clone(),
            icon: icon::version(session.game()),
            size: (settings.window.size, options.scale),
            fullscreen: options.fullscreen,
        };
        // Wayland has no primary monitor.
        let size =
            size_on(events.primary_monitor().or_else(|| events.available_monitors().next()), requested.size);
        let attributes = Window::default_attributes()
            .with_title(printable(&requested.title))
            .with_window_icon(icon::load(session.game()))
            .with_inner_size(physical(size.pixels))
            .with_maximized(size.is_tight)
            .with_fullscreen(fullscreen_mode(requested.fullscreen));
        #[cfg(target_family = "wasm")]
        let attributes = winit::platform::web::WindowAttributesExtWebSys::with_canvas(
            attributes,
            Some(crate::browser::page::canvas()),
        );
        let window = Arc::new(
            events.create_window(attributes).map_err(|error| WindowError::System(error.to_string()))?,
        );
        let mut display = Self {
            graphics: Graphics::open(events.owned_display_handle(), window.clone(), session)?,
            list: DrawList::default(),
            window,
            cursor: WindowCursor::default(),
            #[cfg(target_os = "linux")]
            is_on_wayland: winit::platform::wayland::ActiveEventLoopExtWayland::is_wayland(events),
            #[cfg(not(target_os = "linux"))]
            is_on_wayland: false,
            chosen_size: size.pixels,
            requested,
            size: UVec2::ZERO,
            occluded: false,
            focused: false,
            was_fullscreen: false,
            times: DrawTimes::default(),
        };
        display.resized(display.window.inner_size());
        Ok(display)
    }

    pub fn window(&self) -> &Arc<Window> {
        &self.window
    }

    /// Brings the title, icon, size and fullscreen state into line with the game's.
    pub fn sync_with_game(&mut self, session: &dyn Session) {
        let (settings, options) = (session.game().settings(), session.window_options());
        if self.requested.title != settings.game.name {
            self.requested.title.clone_from(&settings.game.name);
            self.window.set_title(&printable(&self.requested.title));
        }
        if self.requested.icon != icon::version(session.game()) {
            self.requested.icon = icon::version(session.game());
            self.window.set_window_icon(icon::load(session.game()));
        }
        if self.requested.fullscreen != options.fullscreen {
            self.requested.fullscreen = options.fullscreen;
            self.window.set_fullscreen(fullscreen_mode(options.fullscreen));
        }
        if self.requested.size != (settings.window.size, options.scale) && !options.fullscreen {
            self.requested.size = (settings.window.size, options.scale);
            let size = size_on(self.window.current_monitor(), self.requested.size);
            self.chosen_size = size.pixels;
            self.window.set_maximized(size.is_tight);
            if let Some(size) = self.window.request_inner_size(self.size_to_ask(self.window.scale_factor())) {
                self.resized(size);
            }
        }
    }

    /// Whether the player has left fullscreen by the browser's own means since the last call.
    pub fn take_fullscreen_exit(&mut self) -> bool {
        let was = std::mem::replace(&mut self.was_fullscreen, self.window.fullscreen().is_some());
        was && !self.was_fullscreen && self.requested.fullscreen
    }

    /// A browser grants fullscreen only just after a press.
    pub fn retry_fullscreen(&self) {
        if self.requested.fullscreen && !self.was_fullscreen {
            self.window.set_fullscreen(fullscreen_mode(true));
        }
    }

    fn size_to_ask(&self, display_scale: f64) -> PhysicalSize<u32> {
        physical(size::in_whole_points(
            self.chosen_size,
            if self.is_on_wayland { display_scale } else { 1.0 },
        ))
    }

    /// Keeps the size in pixels, unless the player has chosen one. Wayland tells the scale only once there is a window.
    pub fn rescaled(&self, display_scale: f64, mut writer: InnerSizeWriter) {
        let is_chosen = (self.size.as_ivec2() - self.chosen_size.as_ivec2()).abs().max_element() <= 2;
        if is_chosen && !self.requested.fullscreen && !self.window.is_maximized() {
            let _ = writer.request_inner_size(self.size_to_ask(display_scale));
        }
    }

    pub fn sync_cursor(&mut self, events: &ActiveEventLoop, session: &dyn Session) {
        let cursor = session.window_options().cursor;
        // These systems enlarge a cursor by the display's scale themselves.
        let is_in_points = self.is_on_wayland || cfg!(any(target_os = "macos", target_family = "wasm"));
        let display_scale = if is_in_points { self.window.scale_factor() } else { 1.0 };
        let zoom = viewport(session, self.size).scale / display_scale;
        self.cursor.set_look(events, &self.window, &cursor, session.game().images(), zoom);
        self.cursor.set_confined(&self.window, cursor.is_confined && self.focused);
    }

    pub fn cursor_left(&self, last_seen: DVec2) {
        self.cursor.bring_back(&self.window, last_seen, self.size);
    }

    pub fn resized(&mut self, size: PhysicalSize<u32>) {
        self.size = uvec2(size.width, size.height);
        // Chrome's emulation of a phone reports the pixels of the real screen, but points in those of the phone.
        #[cfg(target_family = "wasm")]
        {
            let canvas = crate::browser::page::canvas();
            let expected = glam::ivec2(canvas.client_width(), canvas.client_height()).as_dvec2()
                * self.window.scale_factor();
            if (expected - self.size.as_dvec2()).abs().max_element() > 2.0 * self.window.scale_factor() {
                self.size = expected.round().as_uvec2();
            }
        }
    }

    pub fn set_occluded(&mut self, occluded: bool) {
        self.occluded = occluded;
    }

    pub fn focused(&self) -> bool {
        self.focused
    }

    pub fn set_focused(&mut self, focused: bool) {
        self.focused = focused;
    }

    /// `None` while the window has no area.
    pub fn viewport(&self, session: &dyn Session) -> Option<Viewport> {
        (self.size.min_element() > 0).then(|| session.game_viewport(viewport(session, self.size)))
    }

    /// In millihertz.
    pub fn refresh_rate(&self) -> Option<u32> {
        self.window.current_monitor()?.refresh_rate_millihertz()
    }

    /// Whether anybody could see a frame.
    pub fn is_visible(&self) -> bool {
        // X11 has no event for minimising. The query takes a round trip, so a focused window skips it.
        let is_minimized = || !self.focused && self.window.is_minimized() == Some(true);
        self.size.min_element() > 0 && !self.occluded && !is_minimized()
    }

    /// Asks for a `RedrawRequested` event, which Wayland holds back while the window is hidden.
    pub fn request_frame(&self) {
        self.window.request_redraw();
    }

    /// May wait for the monitor. `None` if this frame has to be skipped.
    pub fn begin_frame(
        &mut self,
        session: &mut dyn Session,
        vsync: bool,
    ) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        let Some(device) = self.graphics.working_device(session)? else { return Ok(None) };
        self.size = self.size.min(UVec2::splat(device.gpu.max_side()));
        device.frames.next(self.size, vsync)
    }

    /// Draws and presents a frame. Returns the time that this took, without the session's overlays.
    pub fn finish_frame(
        &mut self,
        target: wgpu::SurfaceTexture,
        session: &mut dyn Session,
        alpha: f64,
    ) -> Duration {
        let Some(device) = &mut self.graphics.device else { return Duration::ZERO };
        if !std::mem::replace(&mut device.is_warm, true) {
            let game = session.game();
            device.renderer.warm_up(target.texture.format(), game.settings().window, game.shaders());
        }
        let whole = viewport(session, uvec2(target.texture.width(), target.texture.height()));
        session.before_frame(&target.texture, whole, alpha);
        let viewport = session.game_viewport(whole);
        let start = Instant::now();
        session.draw(viewport.view(), alpha, &mut self.list);
        let listed = Instant::now();
        let settings = session.game().settings().window;
        let frame = RenderFrame {
            list: &self.list,
            images: session.game().images(),
            viewport,
            filter: settings.filter,
            background: settings.background,
        };
        device.renderer.draw(&target.texture, frame);
        let drawn = start.elapsed();
        device
            .renderer
            .take_warnings()
            .iter()
            .for_each(|cause| crate::terminal::eprint(format_args!("warning: {cause}")));
        // egui panics on a device that is lost.
        if device.has_failed() {
            return drawn;
        }
        session.draw_over_game(&target.texture);
        let presenting = Instant::now();
        self.window.pre_present_notify();
        device.gpu.queue.present(target);
        self.times.list += listed - start;
        self.times.vertices += device.renderer.vertex_time();
        self.times.gpu += listed.elapsed() - device.renderer.vertex_time();
        drawn + presenting.elapsed()
    }
}

fn viewport(session: &dyn Session, pixels: UVec2) -> Viewport {
    let settings = session.game().settings().window;
    Viewport::new(settings.size, pixels, settings.scaling)
}

fn physical(size: UVec2) -> PhysicalSize<u32> {
    PhysicalSize::new(size.x, size.y)
}

fn size_on(monitor: Option<MonitorHandle>, (design, scale): (UVec2, u32)) -> WindowSize {
    size::choose(design, scale, monitor.map(|monitor| uvec2(monitor.size().width, monitor.size().height)))
}

fn fullscreen_mode(fullscreen: bool) -> Option<Fullscreen> {
    fullscreen.then_some(Fullscreen::Borderless(None))
}

/// winit panics on a title with a NUL in it, and Wayland drops a client whose title is too long for a message.
fn printable(title: &str) -> String {
    const MAX_CHARACTERS: usize = 200;
    title.chars().filter(|character| !character.is_control()).take(MAX_CHARACTERS).collect()
}
