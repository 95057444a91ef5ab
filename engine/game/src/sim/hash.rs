//! The state hash, for checking determinism: it covers the game state and the scripts' fields.

use std::hash::{DefaultHasher, Hash, Hasher};

use hotfoot_script::Vm;
use hotfoot_world::HashBits;
use rand_pcg::rand_core::Rng;

use crate::host::HostAccess;
use crate::state::tasks::callback::hash_callback;

/// Two games with equal hashes will behave identically.
pub fn state_hash(vm: &Vm) -> u64 {
    let (state, mut hasher) = (vm.state(), DefaultHasher::new());
    (hash_without_input(vm), &state.input, &state.menus).hash(&mut hasher);
    hasher.finish()
}

/// The hash for game tests, where a press that no tick has seen yet does not count as a change of state.
pub fn hash_without_input(vm: &Vm) -> u64 {
    let (state, mut hasher) = (vm.state(), DefaultHasher::new());
    (&state.tree, &state.physics, &state.scene, &state.autoloads, &state.free_queue).hash(&mut hasher);
    (state.time.tick, state.time.paused, &state.next_scene, state.random.clone().next_u64())
        .hash(&mut hasher);
    [state.time.scale(), state.time.seconds()].iter().for_each(|number| number.hash_bits(&mut hasher));
    state.gravity.iter().flatten().for_each(|vector| vector.hash_bits(&mut hasher));
    state.tasks.hash(vm, &state.tree, &mut hasher);
    (&state.audio, &state.save).hash(&mut hasher);
    state.captures.values().for_each(|callback| hash_callback(vm, callback, &mut hasher));
    vm.hash_state(&mut hasher);
    hasher.finish()
}
