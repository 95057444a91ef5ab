//! The pixels that whole games draw, between ticks too, which only a `Game` in this process can show.

mod camera;
mod particles;
mod pictures;
mod shaders;
mod sprites;
mod text;

use std::sync::{Arc, LazyLock};

use glam::{UVec2, uvec2};
use hotfoot_assets::{Image, MemoryFiles};
use hotfoot_game::Launch;
use hotfoot_render::{FrameStats, Gpu, Offscreen, RenderFrame, Renderer, Viewport};
use hotfoot_tools::LiveGame;
use hotfoot_world::draw::DrawList;

type Pixel = [u8; 4];

const BLACK: Pixel = [0, 0, 0, 255];
const WHITE: Pixel = [255; 4];
const RED: Pixel = [255, 0, 0, 255];
const GREEN: Pixel = [0, 255, 0, 255];
const BLUE: Pixel = [0, 0, 255, 255];

const SCENE: &str = "assets/main.toml";
const SCRIPT: &str = "scripts/main.rhai";
const SETTINGS: &str =
    "[game]\nmain_scene = 'assets/main.toml'\n[window]\nsize = [64, 32]\nbackground = '#000000'";

static GPU: LazyLock<Gpu> =
    LazyLock::new(|| Gpu::headless().expect("these tests need a GPU or Mesa's lavapipe"));

struct Rig {
    files: Arc<MemoryFiles>,
    game: LiveGame,
    window: UVec2,
    shows_shapes: bool,
    list: DrawList,
    renderer: Renderer,
}

impl Rig {
    /// The scene's root runs the script. Files are named from `assets/`.
    fn new(scene: &str, script: &str, assets: &[(&str, Vec<u8>)]) -> Self {
        let scene = format!("script = '{SCRIPT}'\n{scene}");
        let files =
            Arc::new(MemoryFiles::new([("project.toml", SETTINGS), (SCENE, &scene), (SCRIPT, script)]));
        assets.iter().for_each(|(name, bytes)| files.write(&format!("assets/{name}"), bytes));
        let game = LiveGame::new(files.clone(), Launch { live: true, ..Launch::default() }, |_| {});
        let (list, renderer) = (DrawList::default(), Renderer::new(&GPU));
        Self { files, game, window: uvec2(64, 32), shows_shapes: false, list, renderer }
    }

    #[track_caller]
    fn step(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.game.tick());
        assert!(!self.game.is_stopped_by_error(), "{}", self.problems());
        self
    }

    fn save(&mut self, name: &str, contents: impl AsRef<[u8]>) {
        self.files.write(&format!("assets/{name}"), contents);
        self.game.reload(None);
    }

    fn save_scene(&mut self, scene: &str) {
        self.save("main.toml", format!("script = '{SCRIPT}'\n{scene}"));
    }

    fn problems(&self) -> String {
        self.game.problems().iter().map(ToString::to_string).collect()
    }

    fn draw(&mut self, alpha: f64) -> (Image, FrameStats) {
        let look = self.game.settings().window;
        let viewport = Viewport::new(look.size, self.window, look.scaling);
        self.game.draw(viewport.view(), alpha, &mut self.list);
        if self.shows_shapes {
            self.game.draw_collision_shapes(viewport.view(), alpha, &mut self.list);
        }
        let target = Offscreen::new(&GPU, self.window, wgpu::TextureFormat::Rgba8Unorm).unwrap();
        let (list, images) = (&self.list, self.game.images());
        let frame = RenderFrame { list, images, viewport, filter: look.filter, background: look.background };
        let stats = self.renderer.draw(target.texture(), frame);
        (target.read().unwrap(), stats)
    }

    fn picture(&mut self) -> Image {
        self.draw(1.0).0
    }

    fn bounds(&mut self, color: Pixel) -> Option<[u32; 4]> {
        bounds(&self.picture(), color)
    }
}

/// A PNG file of blocks of that size, side by side.
fn strip(width: u32, height: u32, colors: &[Pixel]) -> Vec<u8> {
    Image::from_fn(width * colors.len() as u32, height, |x, _| colors[(x / width) as usize]).encode_png()
}

/// The x, y, width and height that hold every pixel of that colour.
fn bounds(picture: &Image, color: Pixel) -> Option<[u32; 4]> {
    let places = (0..picture.height()).flat_map(|y| (0..picture.width()).map(move |x| uvec2(x, y)));
    let found = places.filter(|at| picture.pixel(at.x, at.y) == color).map(|at| (at, at + 1));
    found
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .map(|(low, high)| [low.x, low.y, high.x - low.x, high.y - low.y])
}
