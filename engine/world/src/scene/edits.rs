//! Diffs one node's keys before and after a file change, for hot reload.

use std::rc::Rc;

use crate::tree::RemovedSetting;
use crate::{Setting, Value};

pub(super) enum SettingEdit {
    Remove(Rc<Setting>),
    /// `live` holds the earlier runtime value if the key was removed and has been restored unchanged.
    Set {
        setting: Rc<Setting>,
        live: Option<Value>,
    },
}

/// Returns the edits to apply to a node, removals first. `live_value` reads the runtime value of a key that is being
/// removed.
///
/// A key also counts as removed when an override is deleted and the instanced scene's own value applies again.
pub(super) fn diff_settings(
    old: &[Rc<Setting>],
    new: &[Rc<Setting>],
    withdrawn: &mut Vec<RemovedSetting>,
    reload: u64,
    mut live_value: impl FnMut(&Setting) -> Option<Value>,
) -> Vec<SettingEdit> {
    let counterpart = |among: &'_ [Rc<Setting>], of: &Setting| {
        among.iter().find(|setting| sets_the_same(setting, of)).cloned()
    };
    let mut edits = Vec::new();
    for setting in old {
        let successor = counterpart(new, setting);
        if successor.as_ref().is_none_or(|next| next.level < setting.level && !next.is_same_as(setting)) {
            let keep = |live| RemovedSetting { setting: setting.clone(), live, since: reload };
            withdrawn.extend(live_value(setting).map(keep));
        }
        if successor.is_none() {
            edits.push(SettingEdit::Remove(setting.clone()));
        }
    }
    for setting in new {
        if counterpart(old, setting).is_some_and(|earlier| earlier.is_same_as(setting)) {
            continue;
        }
        let superseded = |entry: &mut RemovedSetting| {
            sets_the_same(&entry.setting, setting)
                && (entry.setting.level <= setting.level || entry.setting.is_same_as(setting))
        };
        let superseded: Vec<_> = withdrawn.extract_if(.., superseded).collect();
        let live = superseded.into_iter().find(|entry| entry.setting.is_same_as(setting));
        edits.push(SettingEdit::Set { setting: setting.clone(), live: live.map(|entry| entry.live) });
    }
    edits
}

/// A tunable may have a property's name.
fn sets_the_same(a: &Setting, b: &Setting) -> bool {
    a.target() == b.target() && a.property.is_some() == b.property.is_some()
}
