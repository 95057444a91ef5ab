//! What the interface asks for. It only reads the game while it is laid out, and these change it afterwards.

use std::rc::Rc;

use hotfoot_game::inspect::Destination;
use hotfoot_world::{NodeId, Value};

/// What a loop covers if no span is marked: one move, and the moment that it takes to reach for the key.
pub const LOOP_SECONDS: u64 = 3;
/// Shares of real time, each with its button.
pub const SPEEDS: [(f64, &str); 4] = [(1.0, "1×"), (0.5, "½"), (0.25, "¼"), (0.125, "⅛")];

#[derive(Clone, Debug)]
pub enum Command {
    TogglePanel,
    TogglePicking,
    Choose(NodeId),
    Set {
        node: NodeId,
        name: Rc<str>,
        value: Value,
    },
    WriteBack {
        node: NodeId,
        name: Rc<str>,
        to: Destination,
    },
    Complain(String),
    TogglePause,
    StepBack,
    StepForward,
    Seek(u64),
    Speed(f64),
    NextSpeed,
    ToggleLoop,
    /// Between two ticks, in either order.
    Loop(u64, u64),
    ClearSpan,
    SaveRecording,
}
