use std::sync::LazyLock;

use glam::{DVec2, dvec2, uvec2};
use hotfoot_assets::Image;
use hotfoot_render::{Gpu, Offscreen, RenderFrame, Renderer, Viewport};
use hotfoot_world::Color;
use hotfoot_world::draw::{DrawList, View};
use hotfoot_world::settings::{Scaling, TextureFilter};

use super::*;

pub(super) const BACKGROUND: [u8; 4] = [255, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];
/// The plain tiles, by their numbers: 1, 2, 3, 4, 7 and 8.
pub(super) const GRASS: [u8; 4] = [0, 128, 0, 255];
pub(super) const WALL: [u8; 4] = [128, 128, 128, 255];
const YELLOW: [u8; 4] = [255, 255, 0, 255];
const RED: [u8; 4] = [255, 0, 0, 255];
pub(super) const BLUE: [u8; 4] = [0, 0, 255, 255];
const ORANGE: [u8; 4] = [255, 128, 0, 255];

static GPU: LazyLock<Gpu> =
    LazyLock::new(|| Gpu::headless().expect("these tests need a GPU or Mesa's lavapipe"));

pub(super) struct Studio {
    play: Play,
    renderer: Renderer,
    list: DrawList,
    filter: TextureFilter,
}

impl Studio {
    #[track_caller]
    pub fn new(play: Play) -> Self {
        assert_eq!(play.problems(), "");
        Self {
            play,
            renderer: Renderer::new(&GPU),
            list: DrawList::default(),
            filter: TextureFilter::Nearest,
        }
    }

    /// 64 pixels square.
    pub fn view(&mut self, origin: DVec2, zoom: f64) -> Image {
        let viewport = Viewport::new(uvec2(64, 64), uvec2(64, 64), Scaling::Fit);
        self.play.game.draw(View { origin, zoom, ..viewport.view() }, 1.0, &mut self.list);
        let target = Offscreen::new(&GPU, viewport.window, wgpu::TextureFormat::Rgba8Unorm).unwrap();
        let (list, images, background) = (&self.list, self.play.game.images(), Color::from_bytes(BACKGROUND));
        self.renderer
            .draw(target.texture(), RenderFrame { list, images, viewport, filter: self.filter, background });
        target.read().unwrap()
    }

    pub fn pixels<const N: usize>(&mut self, places: [(u32, u32); N]) -> [[u8; 4]; N] {
        let picture = self.view(DVec2::ZERO, 1.0);
        places.map(|(x, y)| picture.pixel(x, y))
    }
}

pub(super) fn studio(layers: &str) -> Studio {
    Studio::new(Play::of_text(&tmx("", layers)))
}

#[test]
fn no_line_shows_between_tiles_at_any_view_and_only_those_in_view_are_drawn() {
    let files = fixtures();
    let is_green = |x, y| (16..32).contains(&x) && (16..32).contains(&y);
    let atlas = Image::from_fn(176, 112, |x, y| if is_green(x, y) { GRASS } else { BACKGROUND });
    files.write("assets/maps/atlas.png", atlas.encode_png());
    let tileset =
        "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='atlas.png'/></tileset>";
    let map = tmx("", &layer("", &["13"; 1200].join(",")))
        .replace("width='2' height='2'", "width='40' height='30'");
    files.write(MAP, map.replace("<tileset firstgid='1' source='tiles.tsx'/>", tileset));
    let mut studio = Studio::new(Play::of_map(files, MAP, "position = [0.3, 0.7]"));
    for (step, zoom) in (0..64).flat_map(|step| [1.0, 1.5, 3.0, 4.0].map(|zoom| (step, zoom))) {
        studio.filter = [TextureFilter::Nearest, TextureFilter::Linear][step % 2];
        let picture = studio.view(dvec2(250.0, 120.0) + step as f64 / 64.0, zoom);
        assert!(picture.rgba().chunks(4).all(|pixel| pixel == GRASS), "step {step} at zoom {zoom}");
        assert!(studio.list.quads().len() <= 25);
    }
}

#[test]
fn a_flipped_tile_is_drawn_where_it_collides() {
    for flips in 0..8_u32 {
        let files = fixtures();
        files.write(MAP, tmx("", &layer("", &format!("{},0,0,0", flips << 29 | 5))));
        let row = "for i in 0..256 { text += physics.point(vec2(i % 16 + 0.5, i / 16 + 0.5)).len(); }";
        files.write("scripts/solid.rhai", format!("fn ready() {{ let text = \"\"; {row} print(text); }}"));
        let mut studio = Studio::new(Play::of_map(files, MAP, "script = 'scripts/solid.rhai'"));
        let picture = studio.view(DVec2::ZERO, 1.0);
        let drawn: String =
            (0..256).map(|i| if picture.pixel(i % 16, i / 16) == WHITE { '1' } else { '0' }).collect();
        assert_eq!(drawn.matches('1').count(), 64);
        assert_eq!(drawn, studio.play.printed.take(), "{flips}");
    }
}

#[test]
fn groups_pass_on_offset_tint_opacity_and_visibility() {
    let tinted =
        format!("<group offsetx='8' tintcolor='#00ff00'>{}</group>", layer("offsety='4'", "3,0,0,0"));
    let faint = format!("<group opacity='0.5'>{}</group>", layer("opacity='0.4'", "0,0,0,4"));
    let hidden = format!("<group visible='0'>{}</group>", layer("", "2,2,2,2"));
    let pixels =
        studio(&(tinted + faint.as_str() + hidden.as_str())).pixels([(7, 4), (8, 3), (8, 4), (30, 30)]);
    assert_eq!(pixels, [BACKGROUND, BACKGROUND, [0, 255, 0, 255], [255, 0, 204, 255]]);
}

#[test]
fn parallax_slides_a_layer_and_an_image_repeats() {
    // The view's centre is at 132, so the layer has slid by half of that.
    let picture = studio(&layer("parallaxx='0.5' offsetx='50'", "4,0,0,0")).view(dvec2(100.0, 0.0), 1.0);
    assert_eq!([15, 16, 31, 32].map(|x| picture.pixel(x, 0)), [BACKGROUND, RED, RED, BACKGROUND]);

    let image = "<imagelayer repeatx='1'><image source='../art/tiles.png' trans='808080'/></imagelayer>";
    let picture = studio(image).view(dvec2(-6416.0, 0.0), 1.0);
    assert_eq!(
        [(0, 0), (16, 0), (32, 0), (16, 32)].map(|(x, y)| picture.pixel(x, y)),
        [RED, GRASS, BACKGROUND, BACKGROUND]
    );
}

#[test]
fn animated_tiles_go_by_the_games_time() {
    let mut studio = studio(&layer("", "7,0,0,0"));
    for tick in 0..20 {
        assert_eq!(studio.pixels([(0, 0)]), [if (6..18).contains(&tick) { ORANGE } else { BLUE }], "{tick}");
        studio.play.game.tick();
    }
}

/// Tile 9 is the whole image, and tile 10 its right-hand column.
const COLLECTION: &str = "<tileset firstgid='9' tilewidth='64' tileheight='32'>\
    <tile id='0'><image source='../art/tiles.png'/></tile>\
    <tile id='1' x='48' y='0' width='16' height='32'><image source='../art/tiles.png'/></tile></tileset>";

#[test]
fn large_tiles_and_tile_objects_stand_on_their_bottom_left() {
    // The tile's cell is out of view.
    let picture =
        studio(&(COLLECTION.to_owned() + layer("", "0,0,9,0").as_str())).view(dvec2(40.0, -50.0), 1.0);
    assert_eq!(
        [(7, 50), (8, 50), (8, 49), (24, 50)].map(|(x, y)| picture.pixel(x, y)),
        [YELLOW, RED, BACKGROUND, BACKGROUND]
    );

    let mut studio =
        studio("<objectgroup><object id='1' gid='3' x='32' y='48' width='16' height='16'/></objectgroup>");
    assert_eq!(
        studio.pixels([(32, 31), (32, 32), (47, 47), (47, 48)]),
        [BACKGROUND, YELLOW, YELLOW, BACKGROUND]
    );
}

#[test]
fn objects_are_drawn_on_their_layer_or_sorted_with_tall_tiles() {
    let objects = "<objectgroup><object id='1' type='Hero' x='8' y='24'/></objectgroup>";
    let map = tmx(
        "",
        &[COLLECTION, &layer("", "1,1,1,1"), &layer("", "0,0,10,0"), objects, &layer("", "0,0,0,2")].concat(),
    );
    for (y_sort, expected) in [(false, [BLUE, BLUE, WALL]), (true, [ORANGE, BLUE, WALL])] {
        let files = fixtures();
        files.write(MAP, &map);
        let hero =
            "type = 'Sprite'\ntexture = 'assets/art/tiles.png'\nregion = [32, 16, 16, 16]\nscale = [3, 3]";
        files.write("assets/hero.toml", hero);
        let more = format!("y_sort = {y_sort}\nobjects = {{ Hero = 'assets/hero.toml' }}");
        assert_eq!(
            Studio::new(Play::of_map(files, MAP, &more)).pixels([(8, 24), (24, 8), (24, 24)]),
            expected
        );
    }
}

#[test]
fn ldtk_stacks_its_tiles_and_shows_a_cell_that_a_script_has_set() {
    let files = fixtures();
    let script = "fn update(dt) { this.set_tile(vec2(20, 40), 0); this.set_tile(vec2(20, 20), \"lava\"); }";
    files.write("scripts/dig.rhai", script);
    let mut studio = Studio::new(Play::of_map(files, "assets/maps/cave.ldtk", "script = 'scripts/dig.rhai'"));
    let places = [(0, 42), (15, 42), (20, 40), (20, 20)];
    assert_eq!(studio.pixels(places), [WHITE, WALL, WALL, BACKGROUND]);
    studio.play.game.tick();
    assert_eq!(studio.pixels(places), [WHITE, WALL, BACKGROUND, [255, 64, 0, 255]]);
}

#[test]
fn an_ldtk_background_repeats_round_its_pivot_to_the_edges_of_the_level() {
    let files = fixtures();
    files.write(
        "assets/maps/sky.png",
        Image::from_fn(4, 4, |x, y| if (x, y) == (0, 0) { RED } else { BLUE }).encode_png(),
    );
    for (mode, red_pixels, edge) in [("Repeat", 6, BLUE), ("Unscaled", 1, BACKGROUND)] {
        let position = r#"{"topLeftPx": [5, 3], "scale": [1, 1], "cropRect": [0, 0, 4, 4]}"#;
        let background = format!(r#""bgRelPath": "sky.png", "bgPos": "{mode}", "__bgPos": {position}"#);
        let level =
            format!(r#"{{"identifier": "A", "pxWid": 13, "pxHei": 10, "layerInstances": [], {background}}}"#);
        files.write(MAP, format!(r#"{{"defs": {{}}, "levels": [{level}]}}"#));
        let picture = Studio::new(Play::of_map(files.clone(), MAP, "")).view(dvec2(-10.0, -10.0), 1.0);
        assert_eq!(picture.rgba().chunks(4).filter(|&pixel| pixel == RED).count(), red_pixels, "{mode}");
        let pixels = [(5, 3), (0, 0), (12, 9), (13, 9), (12, 10), (-1, 0), (0, -1)];
        let pixels = pixels.map(|(x, y): (i32, i32)| picture.pixel((x + 10) as u32, (y + 10) as u32));
        assert_eq!(pixels, [RED, edge, edge, BACKGROUND, BACKGROUND, BACKGROUND, BACKGROUND], "{mode}");
    }
}
