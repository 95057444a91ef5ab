//! Whole frames with no window, so that any adapter can be timed, also one that has no display.

use std::time::Instant;

use hotfoot_game::Launch;
use hotfoot_render::{Gpu, Offscreen, RenderFrame, Renderer, Viewport};
use hotfoot_world::draw::DrawList;

use crate::launch::copy_game;
use crate::timeline::{require_no_error, start};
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

fn time_frames(title: &str, size: u64) -> Result<()> {
    let folder = copy_game("sprites", &format!("size = {size}\n"))?;
    let (mut game, gpu) = (start(folder.path(), Launch::default())?, Gpu::headless()?);
    let window = game.settings().window;
    let viewport = Viewport::new(window.size, window.size, window.scaling);
    let target = Offscreen::new(&gpu, window.size, wgpu::TextureFormat::Rgba8Unorm)?;
    let (mut renderer, mut list) = (Renderer::new(&gpu), DrawList::default());
    let (mut own, mut whole) = (Vec::new(), Vec::new());
    for _ in 0..WARM_UP + FRAMES {
        let begun = Instant::now();
        game.tick();
        game.draw(viewport.view(), 1.0, &mut list);
        let listed = begun.elapsed();
        let (images, filter, background) = (game.images(), window.filter, window.background);
        renderer.draw(target.texture(), RenderFrame { list: &list, images, viewport, filter, background });
        gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        whole.push(begun.elapsed().as_secs_f64() * 1e3);
        own.push((listed + renderer.vertex_time()).as_secs_f64() * 1e3);
    }
    require_no_error(&game)?;
    let picture = target.read()?;
    let background = window.background.to_bytes();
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
