//! Running each script's `draw`.

use hotfoot_script::{Hook, Result, Slot, Vm};

use super::order;
use super::recovery::survive;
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
        vm.stage().drawing.set(Some(id));
        vm.call_hook(node_of(id), Hook::Draw, &[Slot::new(Surface(id.to_bits()).value())])
            .or_else(|error| survive(vm, error))
    });
    vm.stage().drawing.set(None);
    drawn
}
