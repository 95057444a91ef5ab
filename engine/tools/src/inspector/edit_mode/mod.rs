//! The inspector's edit mode: a free camera, a selection with handles, and a toolbar.

mod add_list;
mod canvas;
mod execute;
mod handles;
mod import;
mod keys;
mod painting;
mod toolbar;
mod transforms;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use hotfoot_world::draw::View;
use hotfoot_world::{NodeId, Value};

use self::add_list::AddList;
use self::canvas::Gesture;
use self::transforms::Snap;

pub(super) use self::execute::save;
pub use self::toolbar::history_buttons;

#[derive(Default)]
pub struct EditMode {
    pub is_on: bool,
    /// The last is the one that the panel shows.
    selection: Vec<NodeId>,
    /// The panel's node when the two were last brought into line.
    shown: Option<NodeId>,
    /// `None` follows the game's camera.
    camera: Option<View>,
    snap: Snap,
    gesture: Option<Gesture>,
    /// The members that the current drag has set, with their values from before it.
    previewed: BTreeMap<(NodeId, Rc<str>), Value>,
    /// For each vector tunable that has had a handle, whether it is an offset from its node.
    is_offset: BTreeMap<(NodeId, Rc<str>), bool>,
    add_list: Option<AddList>,
    /// The text in the Rename field.
    new_name: String,
    dropped: Vec<(PathBuf, Instant)>,
    /// When the user was told that closing the window would lose edits.
    warned_at: Option<Instant>,
}

impl EditMode {
    /// The view to draw, given the one of the game's camera.
    pub fn view(&self, of_game: View) -> View {
        let free = |View { origin, zoom, right, .. }| View { origin, zoom, right, followed: None, ..of_game };
        self.camera.filter(|_| self.is_on).map_or(of_game, free)
    }
}
