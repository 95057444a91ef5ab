//! `node.watch`: callbacks that follow a value. It is compared once a tick, so it does not matter what has changed it.

use std::ops::Range;
use std::rc::Rc;

use hotfoot_script::{Closure, Node, Result, Value, Vm};

use super::members::path_to;
use super::signals::{can_receive, run_callback};
use crate::convert::{id_of, node_of};
use crate::host::HostAccess;
use crate::state::tasks::activity::{Activity, Task, Watch};
use crate::state::tasks::callback::TaskId;
use crate::state::tasks::listeners::SignalSource;

/// Runs the callback with the value now, and starts to watch.
pub(crate) fn start(vm: &Vm, node: Node, name: &str, callback: Rc<Closure>) -> Result<TaskId> {
    let path = Rc::new(path_to(vm, node, name)?);
    let last = vm.get_path(node, &path)?;
    run_callback(vm, &callback, &[last.clone(), last.clone()])?;
    let owner = id_of(callback.node());
    vm.state_mut().tasks.begin(id_of(node), owner, Activity::Watch(Box::new(Watch { path, last, callback })))
}

/// Calls back for each value that has changed, oldest watch first. A node that was freed in this tick still counts.
pub(super) fn check_all(vm: &Vm) -> Result<()> {
    if !vm.state().tasks.has_watches {
        return Ok(());
    }
    let (count, mut from, mut has_watches) = (vm.state().tasks.schedule.len(), 0, false);
    while let Some(index) = next_to_compare(vm, from..count, &mut has_watches) {
        if let Some((callback, values)) = take_change(vm, index) {
            run_callback(vm, &callback, &values)?;
        }
        from = index + 1;
    }
    vm.state_mut().tasks.has_watches = has_watches;
    Ok(())
}

/// Passes over other tasks, and over the usual watch: one on a field that has not changed.
fn next_to_compare(vm: &Vm, mut indices: Range<usize>, has_watches: &mut bool) -> Option<usize> {
    let schedule = &vm.state().tasks.schedule;
    indices.find(|&index| {
        let Task { node, activity: Some(Activity::Watch(watch)), .. } = &schedule[index] else {
            return false;
        };
        *has_watches = true;
        !vm.field_holds(node_of(*node), &watch.path, &watch.last)
    })
}

/// The callback, with the value and the one before. What cannot be read, as while an edit has removed it, has no change.
fn take_change(vm: &Vm, index: usize) -> Option<(Rc<Closure>, [Value; 2])> {
    let value = {
        let state = vm.state();
        let task = &state.tasks.schedule[index];
        let Some(Activity::Watch(watch)) = &task.activity else { return None };
        let is_heard = state.tree.alive(task.owner)
            && can_receive(&state.tree, task.owner, SignalSource::Node(task.node));
        let (node, path, last) = (node_of(task.node), watch.path.clone(), watch.last.clone());
        // A getter may need the state.
        drop(state);
        is_heard.then(|| vm.get_path(node, &path).ok())?.filter(|value| !vm.are_identical(value, &last))?
    };
    let Some(Activity::Watch(watch)) = &mut vm.state_mut().tasks.schedule[index].activity else {
        return None;
    };
    Some((watch.callback.clone(), [value.clone(), std::mem::replace(&mut watch.last, value)]))
}
