//! Tests of rendered pixels. They need a GPU adapter, which may be Mesa's lavapipe.

mod atlas;
mod color;
mod jitter;
mod shapes;
mod text;

use std::sync::LazyLock;

use glam::{DVec2, UVec2, dvec2, uvec2};
use hotfoot_assets::{Image, Images};
use hotfoot_world::draw::{Canvas, DrawList, View};
use hotfoot_world::settings::{Scaling, TextureFilter};
use hotfoot_world::{Color, NodeId, NodeType, Sprite, Tree};
use wgpu::TextureFormat;

use crate::*;

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const MAGENTA: [u8; 4] = [255, 0, 255, 255];

static GPU: LazyLock<Gpu> =
    LazyLock::new(|| Gpu::headless().expect("these tests need a GPU or Mesa's lavapipe"));

/// A test fixture: a scene, and everything needed to draw it.
struct RenderFixture {
    tree: Tree,
    images: Images,
    /// The custom drawing of the `root` node.
    canvas: Canvas,
    root: NodeId,
    viewport: Viewport,
    origin: DVec2,
    zoom: f64,
    filter: TextureFilter,
    background: [u8; 4],
    format: TextureFormat,
    list: DrawList,
    renderer: Renderer,
}

impl RenderFixture {
    fn new(width: u32, height: u32) -> Self {
        let mut tree = Tree::new();
        Self {
            root: tree.add(tree.top(), NodeType::Node).unwrap(),
            tree,
            images: Images::default(),
            canvas: Canvas::default(),
            viewport: Viewport::new(uvec2(width, height), uvec2(width, height), Scaling::Fit),
            origin: DVec2::ZERO,
            zoom: 1.0,
            filter: TextureFilter::Nearest,
            background: BLACK,
            format: TextureFormat::Rgba8Unorm,
            list: DrawList::default(),
            renderer: Renderer::new(&GPU),
        }
    }

    fn load(&mut self, path: &str, image: Image) {
        self.tree.set_image_size(path, UVec2::from(image.size()).as_dvec2());
        self.images.insert(path, image);
    }

    /// Adds a sprite with its top left corner at the given point.
    fn add_sprite(&mut self, path: &str, x: f64, y: f64) -> NodeId {
        let id = self.tree.add(self.root, NodeType::Sprite).unwrap();
        *self.tree.get_mut(id) =
            Sprite { texture: Some(path.into()), origin: Some(DVec2::ZERO), ..Sprite::default() };
        self.tree.set_position(id, dvec2(x, y)).unwrap();
        id
    }

    fn draw_at(&mut self, alpha: f64) -> (Image, FrameStats) {
        let view = View { origin: self.origin, zoom: self.zoom, ..self.viewport.view() };
        self.list.build(&self.tree, view, alpha, &[(self.root, self.canvas.clone())].into_iter().collect());
        let target = Offscreen::new(&GPU, self.viewport.window, self.format).unwrap();
        let Self { list, images, viewport, filter, .. } = self;
        let background = Color::from_bytes(self.background);
        let frame = RenderFrame { list, images, viewport: *viewport, filter: *filter, background };
        let stats = self.renderer.draw(target.texture(), frame);
        (target.read().unwrap(), stats)
    }

    fn picture(&mut self) -> Image {
        self.draw_at(1.0).0
    }

    fn stats(&mut self) -> FrameStats {
        self.draw_at(1.0).1
    }
}

fn plain(width: u32, height: u32, color: [u8; 4]) -> Image {
    Image::new(width, height, color.repeat((width * height) as usize))
}

fn pixels(image: &Image) -> &[[u8; 4]] {
    image.rgba().as_chunks().0
}

fn count(image: &Image, color: [u8; 4]) -> usize {
    pixels(image).iter().filter(|&&pixel| pixel == color).count()
}
