//! Errors and warnings about bodies, shapes and animations that only show at run time.

use std::collections::BTreeMap;

use hotfoot_problem::Problem;
use hotfoot_script::Vm;
use hotfoot_world::{NodeFault, NodeId};

use crate::convert::node_of;
use crate::host::HostAccess;

/// The nodes whose faults have been reported, keyed by slot so that freed nodes do not pile up.
#[derive(Default)]
pub struct FaultTracker(BTreeMap<usize, NodeId>);

impl FaultTracker {
    /// The faults that have arisen since the last call.
    pub fn take_new(&mut self, vm: &Vm) -> Vec<Problem> {
        let faults = {
            let state = &mut *vm.state_mut();
            let mut faults = state.physics.take_faults(&state.tree);
            faults.append(&mut state.faults);
            faults
        };
        self.0.extend(faults.iter().map(|fault| (fault.node.index(), fault.node)));
        faults.into_iter().filter_map(|fault| problem(vm, fault)).collect()
    }

    /// The faults reported earlier that still apply.
    pub fn active(&self, vm: &Vm) -> Vec<Problem> {
        let state = vm.state();
        let faults_of =
            |&id| state.physics.fault_of(&state.tree, id).into_iter().chain(state.tree.animation_faults(id));
        self.0.values().flat_map(faults_of).filter_map(|fault| problem(vm, fault)).collect()
    }
}

/// Locates the fault at the node's scene table or script, or else at that of its nearest ancestor with one.
fn problem(vm: &Vm, fault: NodeFault) -> Option<Problem> {
    let tree = &vm.state().tree;
    let place = |id| {
        let script = || vm.instance(node_of(id)).map(|instance| instance.unit().source.start());
        tree.blueprint(id).map(|blueprint| blueprint.place.clone()).or_else(script)
    };
    let report = if fault.is_warning { Problem::warning } else { Problem::error };
    let node = Some(fault.node).filter(|&node| tree.alive(node))?;
    Some(report(tree.ancestry(node).find_map(place)?, fault.message))
}
