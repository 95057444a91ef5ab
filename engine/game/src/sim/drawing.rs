//! Custom drawing: running each script's `draw` hook.

use hotfoot_script::{Hook, Result, Vm};

use super::recovery::recover;
use super::running::exclusively;
use super::{process_order, snapshots};
use crate::convert::node_of;
use crate::handle::handle;
use crate::host::HostAccess;

// A canvas handle holds its node's id.
handle!(CanvasHandle, "canvas");

impl CanvasHandle {
    pub fn number(self) -> u64 {
        self.0
    }
}

/// Runs the `draw` hooks, even while the game is paused, so that a pause screen can draw.
pub(super) fn draw(vm: &Vm) -> Result<()> {
    let drawn = process_order::lists(vm).drawn.iter().try_for_each(|&id| {
        vm.state_mut().canvases.entry(id).or_default().clear();
        if !vm.state().is_staying(id) {
            return Ok(());
        }
        vm.script_host().drawing.set(Some(id));
        vm.call_hook(node_of(id), Hook::Draw, &mut [CanvasHandle(id.to_bits()).value()])
            .or_else(|error| recover(vm, error))
    });
    vm.script_host().drawing.set(None);
    drawn
}

/// Redraws a stopped game after a change: runs `draw` again and rolls back everything but the canvases. An error leaves
/// the old canvases, and is reported by the next tick.
pub fn redraw(vm: &Vm) {
    if process_order::lists(vm).drawn.is_empty() {
        return;
    }
    let before = snapshots::take(vm);
    let drawn = snapshots::silently(vm, || exclusively(vm, || draw(vm)));
    let canvases = std::mem::take(&mut vm.state_mut().canvases);
    snapshots::put_back(vm, before);
    if drawn.is_ok() {
        vm.state_mut().canvases = canvases;
    }
}
