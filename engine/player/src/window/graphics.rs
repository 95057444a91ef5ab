//! The window's GPU, which is opened anew if it is lost, as in a driver's reset or update.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use hotfoot_render::{Gpu, GpuError, Renderer};
use web_time::Instant;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::surface::{Swapchain, WindowSurface};
use crate::{Session, terminal};

const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// Trouble is over once a device has lasted this long.
const PROBATION: Duration = Duration::from_secs(5);
/// Trouble that lasts this long ends the game.
const PATIENCE: Duration = Duration::from_secs(60);

/// All that belongs to one device. Textures are uploaded again as they are drawn.
pub(super) struct Device {
    pub frames: Swapchain<WindowSurface>,
    pub renderer: Renderer,
    pub gpu: Gpu,
    /// Whether the renderer has compiled its likely pipelines.
    pub is_warm: bool,
    /// Its first error. Without a handler, wgpu would panic.
    failure: Arc<OnceLock<GpuError>>,
}

impl Device {
    fn open(display: &OwnedDisplayHandle, window: &Arc<Window>) -> Result<Self, GpuError> {
        let options = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display.clone()));
        let (surface, gpu) = WindowSurface::open(wgpu::Instance::new(options), window.clone())?;
        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        gpu.device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(GpuError::failed(error))));
        gpu.device.set_device_lost_callback(move |reason, cause| {
            _ = on_loss.set(GpuError::failed(format!("the device was lost ({reason:?}) {cause}")));
        });
        Ok(Self {
            frames: Swapchain::new(surface),
            renderer: Renderer::new(&gpu),
            gpu,
            is_warm: false,
            failure,
        })
    }

    pub fn has_failed(&self) -> bool {
        #[cfg(target_family = "wasm")]
        if crate::browser::page::take_context_loss() {
            let _ = self.failure.set(GpuError::failed("the WebGL context was lost"));
        }
        // A loss is reported only when the device is polled.
        let _ = self.gpu.device.poll(wgpu::PollType::Poll);
        self.failure.get().is_some()
    }
}

pub(super) struct Graphics {
    /// `None` between a loss and the next device.
    pub device: Option<Device>,
    display: OwnedDisplayHandle,
    window: Arc<Window>,
    last_attempt: Instant,
    /// When the trouble began, and its cause.
    trouble: Option<(Instant, GpuError)>,
}

impl Graphics {
    pub fn open(
        display: OwnedDisplayHandle,
        window: Arc<Window>,
        session: &mut dyn Session,
    ) -> Result<Self, GpuError> {
        let mut this = Self { device: None, display, window, last_attempt: Instant::now(), trouble: None };
        this.connect(session).map(|()| this)
    }

    fn connect(&mut self, session: &mut dyn Session) -> Result<(), GpuError> {
        self.last_attempt = Instant::now();
        session
            .window_opened(&self.device.insert(Device::open(&self.display, &self.window)?).gpu, &self.window);
        Ok(())
    }

    /// The device to draw the next frame with, if there is one yet. The game plays on meanwhile.
    pub fn working_device(&mut self, session: &mut dyn Session) -> Result<Option<&mut Device>, GpuError> {
        if let Some(failure) =
            self.device.take_if(|device| device.has_failed()).and_then(|it| it.failure.get().cloned())
        {
            session.window_closed();
            self.trouble.get_or_insert_with(|| {
                terminal::eprint(format_args!("warning: {failure}; opening the GPU again"));
                (Instant::now(), failure)
            });
        }
        // The browser gives the context back when it sees fit, which may be much later.
        #[cfg(target_family = "wasm")]
        if crate::browser::page::is_context_lost() {
            self.trouble.iter_mut().for_each(|(since, _)| *since = Instant::now());
            return Ok(None);
        }
        match (&self.device, &self.trouble) {
            (Some(_), Some(_)) if self.last_attempt.elapsed() >= PROBATION => self.trouble = None,
            (None, Some((since, cause))) if since.elapsed() >= PATIENCE && self.last_attempt > *since => {
                return Err(cause.clone());
            }
            (None, _) if self.last_attempt.elapsed() >= RETRY_INTERVAL => _ = self.connect(session),
            _ => {}
        }
        Ok(self.device.as_mut())
    }
}
