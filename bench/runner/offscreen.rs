//! Whole frames with no window, so that any adapter can be timed, also one that has no display.

use std::sync::Arc;
use std::time::Instant;

use hotfoot_assets::Folder;
use hotfoot_game::{Game, Launch};
use hotfoot_render::{Gpu, Offscreen, RenderFrame, Renderer, Viewport};
use hotfoot_world::draw::DrawList;

use crate::launch::copy_game;
use crate::timeline::require_no_error;
use crate::{Result, median, print_row};

pub const NAME: &str = "offscreen";
/// The number of sprites.
pub const SIZE: u64 = 50_000;

const WARM_UP: usize = 20;
const FRAMES: usize = 61;

/// Prints its row, and returns whether the work was done right.
pub fn report(size: u64) -> bool {
    let title = format!("{NAME} {size}");
    time_frames(&title, size)
        .inspect_err(|error| print_row([&title, "", "Hotfoot", "", "", "", &format!("FAILED: {error}")]))
        .is_ok()
}

/// What it takes to draw a game into a texture.
pub struct Stage {
    gpu: Gpu,
    target: Offscreen,
    renderer: Renderer,
    list: DrawList,
}

/// The milliseconds from the start of a frame to the end of each of its parts.
#[derive(Clone, Copy)]
pub struct FrameTimes {
    pub tick: f64,
    pub list: f64,
    /// With any pipeline that it had to compile.
    pub submitted: f64,
    pub finished: f64,
}

impl Stage {
    pub fn new(game: &Game) -> Result<Self> {
        let gpu = Gpu::headless()?;
        let target = Offscreen::new(&gpu, game.settings().window.size, wgpu::TextureFormat::Rgba8Unorm)?;
        let mut renderer = Renderer::new(&gpu);
        renderer.warm_up(target.texture().format(), game.settings().window, game.shaders());
        Ok(Self { renderer, gpu, target, list: DrawList::default() })
    }

    /// Plays a tick, draws it, and waits for the GPU.
    pub fn frame(&mut self, game: &mut Game) -> Result<FrameTimes> {
        let (window, begun) = (game.settings().window, Instant::now());
        let (viewport, now) =
            (Viewport::new(window.size, window.size, window.scaling), || begun.elapsed().as_secs_f64() * 1e3);
        game.tick();
        let tick = now();
        game.draw(viewport.view(), 1.0, &mut self.list);
        let list = now();
        let (images, filter, background) = (game.images(), window.filter, window.background);
        let frame = RenderFrame { list: &self.list, images, viewport, filter, background };
        self.renderer.draw(self.target.texture(), frame);
        let submitted = now();
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(FrameTimes { tick, list, submitted, finished: now() })
    }
}

fn time_frames(title: &str, size: u64) -> Result<()> {
    let folder = copy_game("sprites", &format!("size = {size}\n"))?;
    let mut game = Game::new(Arc::new(Folder::open(folder.path())?), Launch::default(), |_| {});
    let (mut stage, mut own, mut whole) = (Stage::new(&game)?, Vec::new(), Vec::new());
    for _ in 0..WARM_UP + FRAMES {
        let times = stage.frame(&mut game)?;
        whole.push(times.finished);
        own.push(times.list + stage.renderer.vertex_time().as_secs_f64() * 1e3);
    }
    let Stage { gpu, target, list, .. } = stage;
    require_no_error(&game)?;
    let picture = target.read()?;
    let background = game.settings().window.background.to_bytes();
    let covered = picture.rgba().chunks(4).filter(|pixel| pixel[..3] != background[..3]).count();
    if covered == 0 || (list.quads().len() as u64) < size * 9 / 10 {
        return Err(format!("{} sprites cover {covered} pixels", list.quads().len()).into());
    }
    let [own, whole] = [own, whole].map(|mut times| median(times.split_off(WARM_UP)));
    let finding =
        format!("{own:.2} ms before the GPU; {covered} pixels covered, on {}", gpu.adapter.get_info().name);
    print_row([title, "a frame", "Hotfoot", &format!("{whole:.2} ms"), "", "", &finding]);
    Ok(())
}
