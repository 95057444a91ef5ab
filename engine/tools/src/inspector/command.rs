//! The commands that the inspector's UI queues. The UI only reads the game, and these change it after layout.

use std::rc::Rc;

use hotfoot_world::{NodeId, Value};

use super::edit_mode::EditCommand;
use crate::inspect::WriteDestination;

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
