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
    let image = shrunk(&*game.images().get(path(game)?)?);
    Icon::from_rgba(image.rgba().into(), image.width(), image.height()).ok()
}

fn shrunk(image: &Image) -> Image {
    image.scaled_to(image.width().max(image.height()).min(MAX_SIDE))
}

#[test]
fn a_large_icon_shrinks_without_a_dark_fringe() {
    let stripes = Image::from_fn(512, 3, |x, _| if x % 2 == 0 { [200, 100, 0, 255] } else { [0; 4] });
    assert_eq!(shrunk(&stripes), Image::from_fn(256, 2, |_, _| [200, 100, 0, 127]));
}
