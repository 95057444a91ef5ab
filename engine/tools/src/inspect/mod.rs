//! The inspector's read-only view of a running game.

mod collections;
mod members;
mod picking;
mod rewrite;
mod script_text;
#[cfg(test)]
mod tests;
mod write_back;

use std::cell::Ref;

pub use collections::ListedFile;
use hotfoot_script::Vm;
use hotfoot_world::Tree;
use hotfoot_world::input::Input;
pub(crate) use members::UNIFORM_PREFIX;
pub use members::{MemberKind, MemberLimits, NodeMember};
pub use rewrite::FileRewrite;
pub use write_back::WriteDestination;
pub(crate) use write_back::locate_in_scene;

use hotfoot_game::host::HostAccess;

/// See [`LiveGame::inspect`](crate::LiveGame::inspect). Methods that take a node expect one that is alive.
#[derive(Clone, Copy)]
pub struct Inspection<'a> {
    pub(crate) vm: &'a Vm,
}

impl<'a> Inspection<'a> {
    pub fn tree(self) -> Ref<'a, Tree> {
        Ref::map(self.vm.state(), |state| &state.tree)
    }

    /// The input state as the last tick saw it.
    pub fn input(self) -> Ref<'a, Input> {
        Ref::map(self.vm.state(), |state| &state.input)
    }

    /// Starts or stops the timing behind [`LiveGame::profile`](crate::LiveGame::profile), which slows scripts down.
    pub fn set_script_profiling(self, is_on: bool) {
        self.vm.set_profiling(is_on);
    }
}
