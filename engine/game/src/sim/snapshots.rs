//! Taking and restoring snapshots of the game state.

use hotfoot_script::Vm;

use crate::GameSnapshot;
use crate::host::HostAccess;
use crate::state::GameState;

pub fn take(vm: &Vm) -> GameSnapshot {
    GameSnapshot { state: vm.state().clone(), scripts: vm.snapshot() }
}

/// Moves the state out without cloning it, for a game that is about to be given another.
pub fn take_out(vm: &Vm) -> GameSnapshot {
    GameSnapshot { state: vm.script_host().state.replace(GameState::new(0)), scripts: vm.snapshot() }
}

pub fn restore(vm: &Vm, snapshot: &GameSnapshot) {
    install(vm, snapshot.state.clone(), &snapshot.scripts);
}

pub fn put_back(vm: &Vm, snapshot: GameSnapshot) {
    install(vm, snapshot.state, &snapshot.scripts);
}

fn install(vm: &Vm, state: GameState, scripts: &hotfoot_script::Snapshot) {
    *vm.state_mut() = state;
    vm.restore(scripts);
    vm.script_host().order.take();
}

/// Runs `work` with side effects muted: no printing, rumble or notices. Sounds and save data need no muting, since they
/// are output only from the state that the game is left in.
pub fn silently<R>(vm: &Vm, work: impl FnOnce() -> R) -> R {
    let (host, notices) = (vm.script_host(), vm.script_host().notices.take());
    let (was_muted, times) = (host.muted.replace(true), *host.phase_times.borrow());
    let result = work();
    host.muted.set(was_muted);
    host.notices.replace(notices);
    host.phase_times.replace(times);
    result
}
