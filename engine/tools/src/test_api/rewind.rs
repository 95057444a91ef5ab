//! `step` and `rewind` in game tests. A test can change anything between steps, so each starts with a keyframe.

use std::collections::BTreeSet;
use std::time::Instant;

use hotfoot_game::host::HostAccess;
use hotfoot_game::sim::running::exclusively;
use hotfoot_game::sim::tick::tick;
use hotfoot_script::ir::{ExprKind, Op};
use hotfoot_script::{Result, Unit, Value, Vm};

use crate::history::keyframes::{History, ReplayContext};
use crate::history::resimulate::{now, rewind_to, take_keyframe_if_due};

/// Only a test that may rewind pays for a history.
pub(crate) fn keep_history_if_needed(vm: &Vm, test: &Unit) {
    let (mut waiting, mut seen) = (vec![test], BTreeSet::new());
    while let Some(unit) = waiting.pop() {
        if names_rewind(unit) {
            return put_history(vm, History::default());
        }
        waiting.extend(unit.imports.iter().map(|(_, module)| &**module).filter(|it| seen.insert(it.path())));
    }
}

/// Whether the script mentions `rewind`, in a call or in a string for `Fn`.
fn names_rewind(unit: &Unit) -> bool {
    let mut found = false;
    for function in &unit.functions {
        function.body.visit(&mut |expr| {
            found |= match (&expr.kind, expr.operation().map(|it| &it.site.op)) {
                (_, Some(Op::Call(callee) | Op::Method(_, callee))) => callee.name == "rewind",
                (ExprKind::Literal(Value::Text(text)), _) => text == "rewind",
                _ => false,
            };
        });
    }
    found
}

fn take_history(vm: &Vm) -> Option<History> {
    vm.script_host().user_data.take()?.downcast().ok().map(|history| *history)
}

fn put_history(vm: &Vm, history: History) {
    vm.script_host().user_data.set(Some(Box::new(history)));
}

/// Runs that many ticks, whether or not the test has a history.
pub(crate) fn step(vm: &Vm, ticks: u64) -> Result<()> {
    let evict_unused = |history_start| vm.project().evict_unused(&mut vm.state_mut(), history_start);
    let Some(mut history) = take_history(vm) else {
        return (0..ticks).try_for_each(|_| tick(vm).map(|()| evict_unused(None)));
    };
    history.request_keyframe();
    let result = (0..ticks).try_for_each(|_| {
        take_keyframe_if_due(vm, &mut history, &ReplayContext::default());
        let (start, result) = (Instant::now(), tick(vm));
        history.work += start.elapsed();
        if now(vm) > history.input_log.last {
            history.input_log.push_tick(&[]);
        }
        result.map(|()| evict_unused(Some(*history.seekable_range().start())))
    });
    put_history(vm, history);
    result
}

pub(crate) fn clear_history(vm: &Vm) {
    take_history(vm).inspect(|_| put_history(vm, History::default()));
}

pub(crate) fn rewind(vm: &Vm, ticks: i64) -> Result<()> {
    exclusively(vm, || Ok(()))?;
    let mut history = take_history(vm).unwrap_or_default();
    let most = now(vm).saturating_sub(*history.seekable_range().start()).min(history.input_log.last);
    let result = match u64::try_from(ticks) {
        Ok(0) => Ok(()),
        Ok(ticks) if ticks <= most => {
            rewind_to(vm, &history, now(vm) - ticks);
            history.truncate_after(now(vm));
            Ok(())
        }
        _ => Err(format!("cannot rewind {ticks} ticks: from here it can be 0 to {most}").into()),
    };
    put_history(vm, history);
    result
}
