//! Taking and restoring snapshots of the game state.

use hotfoot_script::Vm;

use crate::Snapshot;
use crate::host::OnStage;
use crate::state::State;

pub fn take(vm: &Vm) -> Snapshot {
    Snapshot { state: vm.state().clone(), scripts: vm.snapshot() }
}

/// Moves the state out without cloning it, for a game that is about to be given another.
pub fn take_out(vm: &Vm) -> Snapshot {
    Snapshot { state: vm.stage().state.replace(State::new(0)), scripts: vm.snapshot() }
}

pub fn restore(vm: &Vm, snapshot: &Snapshot) {
    install(vm, snapshot.state.clone(), &snapshot.scripts);
}

pub fn put_back(vm: &Vm, snapshot: Snapshot) {
    install(vm, snapshot.state, &snapshot.scripts);
}

fn install(vm: &Vm, state: State, scripts: &hotfoot_script::Snapshot) {
    *vm.state_mut() = state;
    vm.restore(scripts);
    vm.stage().order.take();
}

/// Runs `work` with side effects muted: no printing, rumble or notices. Sounds and save data need no muting, since they
/// are output only from the state that the game is left in.
pub fn silently<R>(vm: &Vm, work: impl FnOnce() -> R) -> R {
    let (stage, notices) = (vm.stage(), vm.stage().notices.take());
    let (was_muted, times) = (stage.muted.replace(true), *stage.phase_times.borrow());
    let result = work();
    stage.muted.set(was_muted);
    stage.notices.replace(notices);
    stage.phase_times.replace(times);
    result
}
