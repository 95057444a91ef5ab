//! The game's window: its title, size and fullscreen state, and rendering a frame to it.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use glam::{UVec2, uvec2};
use hotfoot_assets::ImageVersion;
use hotfoot_render::{Gpu, GpuError, RenderFrame, Renderer, Viewport};
use hotfoot_world::draw::DrawList;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::surface::{Swapchain, WindowSurface};
use super::{WindowError, icon};
use crate::Session;

/// What the game last asked of the window. Only changes are passed on, so a player's own resizing stays.
struct WindowRequest {
    title: String,
    icon: Option<ImageVersion>,
    size: UVec2,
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
    frames: Swapchain<WindowSurface>,
    renderer: Renderer,
    list: DrawList,
    gpu: Gpu,
    /// The first GPU error. Without a handler, wgpu would panic.
    failure: Arc<OnceLock<GpuError>>,
    window: Arc<Window>,
    requested: WindowRequest,
    /// In pixels.
    size: UVec2,
    occluded: bool,
    focused: bool,
    /// Totals over all frames so far.
    pub times: DrawTimes,
}

impl GameWindow {
    pub fn open(
        events: &ActiveEventLoop,
        session: &mut dyn Session,
        vsync: bool,
    ) -> Result<Self, WindowError> {
        let settings = session.game().settings();
        let requested = WindowRequest {
            title: settings.game.name.clone(),
            icon: icon::version(session.game()),
            size: settings.window.size,
            fullscreen: session.wants_fullscreen(),
        };
        let attributes = Window::default_attributes()
            .with_title(printable(&requested.title))
            .with_window_icon(icon::load(session.game()))
            .with_inner_size(logical(requested.size))
            .with_fullscreen(fullscreen_mode(requested.fullscreen));
        let window = Arc::new(
            events.create_window(attributes).map_err(|error| WindowError::System(error.to_string()))?,
        );

        let options = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(
            events.owned_display_handle(),
        ));
        let (surface, gpu) = WindowSurface::open(wgpu::Instance::new(options), window.clone(), vsync)?;
        session.window_opened(&gpu, &window);
        let mut display = Self {
            frames: Swapchain::new(surface),
            failure: catch_failure(&gpu),
            renderer: Renderer::new(&gpu),
            list: DrawList::default(),
            gpu,
            window,
            requested,
            size: UVec2::ZERO,
            occluded: false,
            focused: false,
            times: DrawTimes::default(),
        };
        display.resized(display.window.inner_size());
        Ok(display)
    }

    /// Brings the title, icon, size and fullscreen state into line with the game's.
    pub fn sync_with_game(&mut self, session: &dyn Session) {
        let settings = session.game().settings();
        if self.requested.title != settings.game.name {
            self.requested.title.clone_from(&settings.game.name);
            self.window.set_title(&printable(&self.requested.title));
        }
        if self.requested.icon != icon::version(session.game()) {
            self.requested.icon = icon::version(session.game());
            self.window.set_window_icon(icon::load(session.game()));
        }
        if self.requested.fullscreen != session.wants_fullscreen() {
            self.requested.fullscreen = session.wants_fullscreen();
            self.window.set_fullscreen(fullscreen_mode(self.requested.fullscreen));
        }
        if self.requested.size != settings.window.size && !self.requested.fullscreen {
            self.requested.size = settings.window.size;
            if let Some(size) = self.window.request_inner_size(logical(self.requested.size)) {
                self.resized(size);
            }
        }
    }

    pub fn resized(&mut self, size: PhysicalSize<u32>) {
        self.size = uvec2(size.width, size.height).min(UVec2::splat(self.gpu.max_side()));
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
    pub fn begin_frame(&mut self) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        match self.failure.get() {
            Some(failure) => Err(failure.clone()),
            None => self.frames.next(self.size),
        }
    }

    /// Draws and presents a frame. Returns the time that this took, without the session's overlays.
    pub fn finish_frame(
        &mut self,
        target: wgpu::SurfaceTexture,
        session: &mut dyn Session,
        alpha: f64,
    ) -> Duration {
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
        self.renderer.draw(&target.texture, frame);
        let drawn = start.elapsed();
        session.draw_over_game(&target.texture);
        let presenting = Instant::now();
        self.window.pre_present_notify();
        self.gpu.queue.present(target);
        self.times.list += listed - start;
        self.times.vertices += self.renderer.vertex_time();
        self.times.gpu += listed.elapsed() - self.renderer.vertex_time();
        drawn + presenting.elapsed()
    }
}

fn viewport(session: &dyn Session, pixels: UVec2) -> Viewport {
    let settings = session.game().settings().window;
    Viewport::new(settings.size, pixels, settings.scaling)
}

fn logical(size: UVec2) -> LogicalSize<u32> {
    LogicalSize::new(size.x, size.y)
}

fn fullscreen_mode(fullscreen: bool) -> Option<Fullscreen> {
    fullscreen.then_some(Fullscreen::Borderless(None))
}

/// winit panics on a title with a NUL in it, and Wayland drops a client whose title is too long for a message.
fn printable(title: &str) -> String {
    const MAX_CHARACTERS: usize = 200;
    title.chars().filter(|character| !character.is_control()).take(MAX_CHARACTERS).collect()
}

fn catch_failure(gpu: &Gpu) -> Arc<OnceLock<GpuError>> {
    let failure = Arc::new(OnceLock::new());
    let (on_error, on_loss) = (failure.clone(), failure.clone());
    gpu.device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(GpuError::failed(error))));
    gpu.device.set_device_lost_callback(move |_, cause| _ = on_loss.set(GpuError::failed(cause)));
    failure
}
