//! Putting the game's state aside, and another in its place.

use hotfoot_script::Vm;

use crate::past::snapshot::Snapshot;
use crate::stage::OnStage;
use crate::state::State;

pub(crate) fn take(vm: &Vm) -> Snapshot {
    Snapshot { state: vm.state().clone(), scripts: vm.snapshot() }
}

/// Without a copy, for a game that is about to get another state.
pub(crate) fn take_out(vm: &Vm) -> Snapshot {
    Snapshot { state: vm.stage().state.replace(State::new(0)), scripts: vm.snapshot() }
}

pub(crate) fn restore(vm: &Vm, snapshot: &Snapshot) {
    install(vm, snapshot.state.clone(), &snapshot.scripts);
}

pub(crate) fn put_back(vm: &Vm, snapshot: Snapshot) {
    install(vm, snapshot.state, &snapshot.scripts);
}

fn install(vm: &Vm, state: State, scripts: &hotfoot_script::Snapshot) {
    *vm.state_mut() = state;
    vm.restore(scripts);
    vm.stage().order.take();
}

/// Does work that nobody is to notice: nothing is printed, no pad rumbles, and nothing is reported.
/// Sounds and save data leave the game only from the state that it is left in.
pub(crate) fn silently<R>(vm: &Vm, work: impl FnOnce() -> R) -> R {
    let (stage, notices) = (vm.stage(), vm.stage().notices.take());
    let (was_muted, times) = (stage.muted.replace(true), *stage.phase_times.borrow());
    let result = work();
    stage.muted.set(was_muted);
    stage.notices.replace(notices);
    stage.phase_times.replace(times);
    result
}
