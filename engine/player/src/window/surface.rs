//! Acquires swapchain frames from a window surface that may be hidden, resized or lost at any time.

use std::sync::Arc;

use glam::UVec2;
use hotfoot_render::{Gpu, GpuError};
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::window::Window;

/// How many times in a row the surface may be lost: some seconds' worth, which outlasts a change of monitor.
const MAX_LOSSES: u32 = 600;

pub enum Acquired<Frame> {
    Ready(Frame),
    /// Usable, but the surface should be configured again before the next one.
    Suboptimal(Frame),
    /// Timed out or hidden.
    Unavailable,
    Outdated,
    Lost,
}

pub trait RenderSurface {
    type Frame;

    /// `size` is never zero in width or height. Returns `false` if the surface turns out to be lost.
    fn configure(&mut self, size: UVec2, vsync: bool) -> bool;
    /// Replaces a lost surface. `false` if that is not possible yet.
    fn recreate(&mut self) -> bool;
    fn acquire(&mut self) -> Acquired<Self::Frame>;
}

/// Reconfigures or recreates a surface as needed, so that frames can be acquired from it.
pub struct Swapchain<S> {
    surface: S,
    configured: Option<(UVec2, bool)>,
    lost: bool,
    losses: u32,
}

impl<S: RenderSurface> Swapchain<S> {
    pub fn new(surface: S) -> Self {
        Self { surface, configured: None, lost: false, losses: 0 }
    }

    /// A frame of `size`, or `None` if this one has to be skipped.
    pub fn next(&mut self, size: UVec2, vsync: bool) -> Result<Option<S::Frame>, GpuError> {
        if size.min_element() == 0 {
            return Ok(None);
        }
        let acquired = if self.prepare(size, vsync) { self.surface.acquire() } else { Acquired::Lost };
        self.lost = matches!(acquired, Acquired::Lost);
        self.losses = if self.lost { self.losses + 1 } else { 0 };
        self.configured =
            matches!(acquired, Acquired::Ready(_) | Acquired::Unavailable).then_some((size, vsync));
        match acquired {
            Acquired::Ready(frame) | Acquired::Suboptimal(frame) => Ok(Some(frame)),
            _ if self.losses > MAX_LOSSES => Err(GpuError::failed("the window's surface was lost for good")),
            _ => Ok(None),
        }
    }

    fn prepare(&mut self, size: UVec2, vsync: bool) -> bool {
        (!self.lost || self.surface.recreate())
            && (self.configured == Some((size, vsync)) || self.surface.configure(size, vsync))
    }
}

/// A real window's surface.
pub struct WindowSurface {
    instance: wgpu::Instance,
    window: Arc<Window>,
    gpu: Gpu,
    surface: Option<wgpu::Surface<'static>>,
}

impl WindowSurface {
    /// Creates the surface, and opens a GPU that can present to it.
    pub fn open(instance: wgpu::Instance, window: Arc<Window>) -> Result<(Self, Gpu), GpuError> {
        // With no driver at all, it is the surface that fails first.
        let surface = instance.create_surface(window.clone()).map_err(|_| GpuError::NoAdapter)?;
        let gpu = Gpu::open(&instance, Some(&surface))?;
        Ok((Self { instance, window, gpu: gpu.clone(), surface: Some(surface) }, gpu))
    }
}

impl RenderSurface for WindowSurface {
    type Frame = wgpu::SurfaceTexture;

    fn configure(&mut self, size: UVec2, vsync: bool) -> bool {
        let Some(surface) = &self.surface else { return false };
        let Some(mut config) = surface.get_default_config(&self.gpu.adapter, size.x, size.y) else {
            return false;
        };
        config.format =
            best_format(&surface.get_capabilities(&self.gpu.adapter).formats).unwrap_or(config.format);
        config.present_mode =
            if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        let errors = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        surface.configure(&self.gpu.device, &config);
        pollster::block_on(errors.pop()).is_none()
    }

    fn recreate(&mut self) -> bool {
        // A window can have only one surface at a time.
        self.surface = None;
        self.surface = self.instance.create_surface(self.window.clone()).ok();
        self.surface.is_some()
    }

    fn acquire(&mut self) -> Acquired<Self::Frame> {
        match self.surface.as_ref().map(wgpu::Surface::get_current_texture) {
            Some(CurrentSurfaceTexture::Success(frame)) => Acquired::Ready(frame),
            Some(CurrentSurfaceTexture::Suboptimal(frame)) => Acquired::Suboptimal(frame),
            Some(CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded) => Acquired::Unavailable,
            Some(CurrentSurfaceTexture::Outdated) => Acquired::Outdated,
            Some(CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation) | None => Acquired::Lost,
        }
    }
}

/// Eight bits a channel, and not sRGB if there is a choice, so that blending matches a screenshot's.
fn best_format(offered: &[TextureFormat]) -> Option<TextureFormat> {
    use TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
    [Bgra8Unorm, Rgba8Unorm, Bgra8UnormSrgb, Rgba8UnormSrgb]
        .into_iter()
        .find(|format| offered.contains(format))
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use glam::uvec2;

    use super::*;

    const SIZE: UVec2 = uvec2(1280, 720);

    /// Returns its scripted results in order, and ready frames after that.
    #[derive(Default)]
    struct MockSurface {
        answers: VecDeque<Acquired<()>>,
        calls: Vec<String>,
        gone: bool,
    }

    impl RenderSurface for MockSurface {
        type Frame = ();

        fn configure(&mut self, size: UVec2, vsync: bool) -> bool {
            self.calls.push(format!("{}x{}{}", size.x, size.y, if vsync { "" } else { " at once" }));
            !self.gone
        }

        fn recreate(&mut self) -> bool {
            self.calls.push("recreate".to_owned());
            !self.gone
        }

        fn acquire(&mut self) -> Acquired<()> {
            self.answers.pop_front().unwrap_or(Acquired::Ready(()))
        }
    }

    #[test]
    fn a_zero_size_is_never_configured_and_drawing_resumes() {
        let mut frames = Swapchain::new(MockSurface::default());
        let sizes = [SIZE, uvec2(0, 0), uvec2(1280, 0), uvec2(1, 1), SIZE, SIZE];
        assert_eq!(
            sizes.map(|size| frames.next(size, true).unwrap().is_some()),
            [true, false, false, true, true, true]
        );
        assert_eq!(frames.surface.calls, ["1280x720", "1x1", "1280x720"]);
    }

    #[test]
    fn a_change_of_vsync_configures_the_surface_again() {
        let mut frames = Swapchain::new(MockSurface::default());
        assert!([true, false, false].into_iter().all(|vsync| frames.next(SIZE, vsync) == Ok(Some(()))));
        assert_eq!(frames.surface.calls, ["1280x720", "1280x720 at once"]);
    }

    #[test]
    fn timeouts_are_skipped_and_the_surface_is_rebuilt_as_needed() {
        use Acquired::*;
        let answers =
            [Unavailable, Unavailable, Unavailable, Outdated, Lost, Ready(()), Suboptimal(())].into();
        let mut frames = Swapchain::new(MockSurface { answers, ..MockSurface::default() });
        let drawn = [SIZE; 8].map(|size| frames.next(size, true).unwrap().is_some());
        assert_eq!(drawn, [false, false, false, false, false, true, true, true]);
        assert_eq!(frames.surface.calls, ["1280x720", "1280x720", "recreate", "1280x720", "1280x720"]);
    }

    #[test]
    fn a_surface_that_never_comes_back_is_an_error() {
        let mut frames = Swapchain::new(MockSurface { gone: true, ..MockSurface::default() });
        assert!((0..MAX_LOSSES).all(|_| frames.next(SIZE, true) == Ok(None)));
        assert!(frames.next(SIZE, true).is_err());
    }

    #[test]
    fn the_first_format_on_offer_is_not_simply_taken() {
        use TextureFormat::*;
        assert_eq!(best_format(&[Rgba16Float, Bgra8UnormSrgb, Bgra8Unorm]), Some(Bgra8Unorm));
        assert_eq!(best_format(&[Rgba16Float, Rgba8UnormSrgb]), Some(Rgba8UnormSrgb));
    }
}
