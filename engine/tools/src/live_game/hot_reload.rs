//! Hot reload: applying changed files to the running game, and restarting its scene.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Instant;

use hotfoot_game::host::HostAccess;
use hotfoot_game::load;
use hotfoot_game::sim::{drawing, reload};
use hotfoot_script::Unit;

use super::LiveGame;
use crate::history::resimulate;

impl LiveGame {
    /// Applies the changes among `paths`, or among all files that the game has read. Returns the files whose new
    /// contents are now in use.
    pub fn reload(&mut self, paths: Option<BTreeSet<String>>) -> Vec<String> {
        self.rebase_changes(paths.as_ref());
        let vm = self.game.vm.clone();
        // A file that did not load is not in use, but may be what the game is waiting for.
        let is_awaited = |path: &String| vm.project().has_failed_to_load(path);
        let may_fix =
            self.is_stopped_by_error() && paths.as_ref().is_none_or(|paths| paths.iter().any(is_awaited));
        let paths = paths.unwrap_or_else(|| vm.project().known_paths());
        let before: Vec<Rc<Unit>> = vm.project().loaded_scripts().cloned().collect();
        let had_errors = vm.project().problems();
        let until_now = resimulate::sources(&vm);
        let mut taken = vm.run(|| load::accept_file_changes(&mut vm.project(), &vm, &paths));
        if !taken.is_empty() || may_fix || (!self.has_started() && had_errors != vm.project().problems()) {
            self.timeline.end_epoch(until_now);
            self.replace_scripts(before);
            self.resume();
            self.game.diagnostics.report_again();
            self.restore_warnings();
            self.redraw_if_paused();
        }
        self.game.publish();
        taken.retain(|path| vm.project().is_valid(path));
        taken
    }

    /// Points callbacks at the new code, with a notice for each that is in use and keeps its old code.
    fn replace_scripts(&mut self, before: Vec<Rc<Unit>>) {
        let (vm, mut notices) = (&self.game.vm, Vec::new());
        self.unloaded.extend(before);
        // Bases first, so that their heirs find the notes for their functions on the new code.
        self.unloaded.sort_by_key(|unit| unit.lineage().count());
        self.unloaded.retain(|old| {
            let Some(new) = vm.project().loaded_script(old.path()).cloned() else { return true };
            if !Rc::ptr_eq(old, &new) {
                notices.extend(vm.run(|| vm.replace_unit(old, &new)));
            }
            false
        });
        // A closure that only the history holds is not in use, unless a loop may come back to it.
        if !notices.is_empty() && self.span().is_none() {
            let state = vm.state();
            let in_use = vm.closures_in_use(state.script_values());
            notices.retain(|notice| in_use.contains(&notice.place));
        }
        self.game.diagnostics.notices = notices;
    }

    /// Restores the warnings about nodes that a reload has not fixed.
    fn restore_warnings(&mut self) {
        let diagnostics = &mut self.game.diagnostics;
        diagnostics.notices.extend(diagnostics.node_faults.active(&self.game.vm));
    }

    fn resume(&mut self) {
        if !self.has_started() {
            return self.start();
        }
        if self.game.has_new_id() {
            // The past has the old id's save data, which must not replace its newer data or get into the new id's.
            self.flush();
            self.clear_history();
            self.game.load_save_data();
        }
        let (mut notices, edited) = (Vec::new(), self.timeline.edits.live_values(&self.game.vm));
        if self.transaction(|vm| reload::hot_reload(vm, &mut notices)) {
            self.timeline.edits.drop_replaced(&self.game.vm, edited);
            self.timeline.enter_current_epoch();
            self.timeline.apply_unseen_edits(&self.game.vm);
        }
        self.game.diagnostics.notices.append(&mut notices);
        if self.restart_is_pending {
            self.restart();
        }
    }

    /// Redraws after a change, since a paused game has no next tick to show it.
    pub(super) fn redraw_if_paused(&self) {
        if self.is_paused() && self.has_history() {
            drawing::redraw(&self.game.vm);
        }
    }

    /// Starts the current scene afresh, or the main one if its file has gone. Autoloads stay as they are.
    /// It ends a loop, and in the past it starts a new future.
    pub fn restart_scene(&mut self) {
        if self.game.launch().replay.is_none() {
            self.restart();
            self.redraw_if_paused();
            self.game.publish();
        }
    }

    pub(super) fn restart(&mut self) {
        self.game.diagnostics.notices.clear();
        if !self.has_started() {
            return self.start();
        }
        self.stop_loop();
        self.timeline.enter_present(&self.game.vm);
        let start = Instant::now();
        self.restart_is_pending = !self.transaction(reload::restart);
        if !self.restart_is_pending {
            self.timeline.record_restart(start.elapsed());
        }
        self.restore_warnings();
    }
}
