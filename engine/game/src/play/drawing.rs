//! Running each script's `draw`.

use hotfoot_script::{Hook, Result, Slot, Vm};

use super::recovery::survive;
use super::running::exclusively;
use super::{order, snapshots};
use crate::convert::node_of;
use crate::handle::handle;
use crate::stage::OnStage;

// Its number is its node's.
handle!(Surface, "canvas");

impl Surface {
    pub fn number(self) -> u64 {
        self.0
    }
}

/// It runs while the game is paused too, so that a pause screen can draw.
pub(super) fn draw(vm: &Vm) -> Result<()> {
    let drawn = order::lists(vm).drawn.iter().try_for_each(|&id| {
        vm.state_mut().canvases.entry(id).or_default().clear();
        if !vm.state().is_staying(id) {
            return Ok(());
        }
        vm.stage().drawing.set(Some(id));
        vm.call_hook(node_of(id), Hook::Draw, &[Slot::new(Surface(id.to_bits()).value())])
            .or_else(|error| survive(vm, error))
    });
    vm.stage().drawing.set(None);
    drawn
}

/// For a game that stands still after a change: runs `draw` again, and keeps nothing of that but the canvases. An
/// error leaves the old ones, and is met again in the next tick.
pub(crate) fn refresh(vm: &Vm) {
    if order::lists(vm).drawn.is_empty() {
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
