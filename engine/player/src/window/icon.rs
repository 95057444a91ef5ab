//! The game's icon, for the window.

use hotfoot_assets::{Image, ImageVersion};
use hotfoot_game::Game;
use winit::window::Icon;

/// In pixels. No desktop shows a larger one, and X11 limits the size of a request.
const MAX_SIDE: u32 = 256;

fn path(game: &Game) -> Option<&str> {
    game.settings().game.icon.as_ref().map(|icon| icon.path.as_str())
}

/// Differs whenever the icon does.
pub(super) fn version(game: &Game) -> Option<ImageVersion> {
    game.images().version_of(path(game)?)
}

pub(super) fn load(game: &Game) -> Option<Icon> {
    let image = downscale(&*game.images().get(path(game)?)?);
    Icon::from_rgba(image.rgba().into(), image.width(), image.height()).ok()
}

/// Each new pixel is the mean of a square of old ones, in which a clear pixel's colour counts for nothing.
fn downscale(image: &Image) -> Image {
    let step = image.width().max(image.height()).div_ceil(MAX_SIDE);
    let [width, height] = image.size().map(|side| side.div_ceil(step));
    Image::from_fn(width, height, |column, row| {
        let along = |cell: u32, side: u32| cell * step..side.min((cell + 1) * step);
        let (mut color, mut weight, mut count) = ([0; 3], 0, 0);
        for (x, y) in
            along(row, image.height()).flat_map(|y| along(column, image.width()).map(move |x| (x, y)))
        {
            let [red, green, blue, alpha] = image.pixel(x, y).map(u32::from);
            color = [color[0] + red * alpha, color[1] + green * alpha, color[2] + blue * alpha];
            (weight, count) = (weight + alpha, count + 1);
        }
        let [red, green, blue] = color.map(|sum| sum / weight.max(1));
        [red, green, blue, weight / count].map(|channel| channel as u8)
    })
}

#[test]
fn a_large_icon_shrinks_without_a_dark_fringe() {
    let stripes = Image::from_fn(512, 3, |x, _| if x % 2 == 0 { [200, 100, 0, 255] } else { [0; 4] });
    assert_eq!(downscale(&stripes), Image::from_fn(256, 2, |_, _| [200, 100, 0, 127]));
}
