//! The commands that the inspector's UI queues. The UI only reads the game, and these change it after layout.

use std::rc::Rc;

use glam::DVec2;
use hotfoot_world::{NodeId, Value};

use crate::editor::{Change, NewNode};
use crate::inspect::WriteDestination;
use crate::overlay::CardAction;

/// The length of a loop if no span is marked: enough for one move and the time to reach for the key.
pub const LOOP_SECONDS: u64 = 3;
/// Time scales for slow motion, each with its button's label.
pub const SPEEDS: [(f64, &str); 4] = [(1.0, "1×"), (0.5, "½"), (0.25, "¼"), (0.125, "⅛")];

#[derive(Clone, Debug)]
pub enum InspectorCommand {
    TogglePanel,
    TogglePicking,
    Select(NodeId),
    Edit(EditCommand),
    Set {
        node: NodeId,
        name: Rc<str>,
        value: Value,
    },
    WriteBack {
        node: NodeId,
        name: Rc<str>,
        to: WriteDestination,
    },
    ShowError(String),
    Debug(DebugCommand),
    TogglePause,
    StepBack,
    StepForward,
    Seek(u64),
    Speed(f64),
    NextSpeed,
    ToggleLoop,
    /// Loops between two ticks, which may be given in either order.
    Loop(u64, u64),
    ClearSpan,
    SaveRecording,
}

/// A member of a node, with a value for it.
pub type Assignment = (NodeId, Rc<str>, Value);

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

#[derive(Clone, Debug)]
pub enum DebugCommand {
    Toggle,
    Plot {
        node: NodeId,
        name: Rc<str>,
    },
    /// Goes to the plotted value's last change, up to the current tick.
    Why,
    WhyUpTo(u64),
    /// Shows what ran on that node in that tick.
    ShowSource(NodeId, u64),
    Run {
        node: NodeId,
        line: String,
    },
    Card(CardAction),
}

impl From<DebugCommand> for InspectorCommand {
    fn from(command: DebugCommand) -> Self {
        Self::Debug(command)
    }
}
