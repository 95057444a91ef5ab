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

use glam::DVec2;
use hotfoot_world::draw::View;
use hotfoot_world::{NodeId, Value};

use self::add_list::AddList;
use self::canvas::Gesture;
use self::transforms::Snap;
use super::command::InspectorCommand;
use crate::editor::{Change, NewNode};

pub(super) use self::execute::save;
pub use self::toolbar::history_buttons;

/// A member of a node, with a value for it.
type Assignment = (NodeId, Rc<str>, Value);

#[derive(Clone, Debug)]
pub enum EditCommand {
    Toggle,
    /// Sets live values. They are written to the scene's text when the drag ends.
    Preview(Vec<Assignment>),
    /// Takes back a drag, or else clears the selection.
    Cancel,
    /// Selects a node alone, or adds it to the selection or takes it out.
    Select {
        node: NodeId,
        toggles: bool,
    },
    Add {
        parent: NodeId,
        new: NewNode,
        position: DVec2,
    },
    /// Moves the selection, or that node alone if it is not selected.
    Move {
        node: NodeId,
        parent: NodeId,
        before: Option<NodeId>,
    },
    /// In steps of the snapping.
    Nudge(DVec2),
    Rename(NodeId, String),
    Duplicate,
    Delete,
    Copy,
    Cut,
    Paste,
    Apply(Change),
    Undo,
    Redo,
    Save,
    /// Centres the view on the selection, or gives it back to the game's camera.
    Frame,
}

impl From<EditCommand> for InspectorCommand {
    fn from(command: EditCommand) -> Self {
        Self::Edit(command)
    }
}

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
