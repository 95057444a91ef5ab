//! `step` and `rewind` in game tests. A test can change anything between steps, so each starts with a keyframe.

use std::collections::BTreeSet;
use std::time::Instant;

use hotfoot_script::{Result, Unit, Vm};

use super::rerun::{go_back, now, settle};
use super::running::exclusively;
use super::tick::tick;
use crate::past::history::{Context, History};
use crate::stage::OnStage;

/// Creates a history only if the test may call `rewind`, since keyframes are costly.
pub(crate) fn history_for(test: &Unit) -> Option<History> {
    let (mut waiting, mut seen) = (vec![test], BTreeSet::new());
    while let Some(unit) = waiting.pop() {
        if unit.source.text().contains("rewind") {
            return Some(History::default());
        }
        waiting.extend(unit.imports.iter().map(|(_, module)| &**module).filter(|it| seen.insert(it.path())));
    }
    None
}

/// Runs that many ticks, whether or not the test has a history.
pub(crate) fn step(vm: &Vm, ticks: u64) -> Result<()> {
    let evict_unused = |history_start| vm.project().evict_unused(&mut vm.state_mut(), history_start);
    let Some(mut history) = vm.stage().test_history.take() else {
        return (0..ticks).try_for_each(|_| tick(vm).map(|()| evict_unused(None)));
    };
    history.owe_keyframe();
    let result = (0..ticks).try_for_each(|_| {
        settle(vm, &mut history, &Context::default());
        let (start, result) = (Instant::now(), tick(vm));
        history.work += start.elapsed();
        if now(vm) > history.track.last {
            history.track.push_tick(&[]);
        }
        result.map(|()| evict_unused(Some(*history.reach().start())))
    });
    vm.stage().test_history.set(Some(history));
    result
}

pub(crate) fn forget(vm: &Vm) {
    vm.stage().test_history.set(vm.stage().test_history.take().map(|_| History::default()));
}

pub(crate) fn rewind(vm: &Vm, ticks: i64) -> Result<()> {
    exclusively(vm, || Ok(()))?;
    let mut history = vm.stage().test_history.take().unwrap_or_default();
    let most = now(vm).saturating_sub(*history.reach().start()).min(history.track.last);
    let result = match u64::try_from(ticks) {
        Ok(0) => Ok(()),
        Ok(ticks) if ticks <= most => {
            go_back(vm, &history, now(vm) - ticks);
            history.cut_after(now(vm));
            Ok(())
        }
        _ => Err(format!("cannot rewind {ticks} ticks: from here it can be 0 to {most}").into()),
    };
    vm.stage().test_history.set(Some(history));
    result
}
