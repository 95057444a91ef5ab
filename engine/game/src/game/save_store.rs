//! Loads save data and bindings into the game's state, and writes their changes to storage.

use hotfoot_problem::Problem;
use hotfoot_script::Vm;

use crate::host::HostAccess;
use crate::state::save_data::{Records, SaveData, SaveFile};

/// Persistent storage for the player's files. `id` is the game's id.
pub trait Storage {
    /// `None` if there is nothing that can be used.
    fn read(&mut self, id: &str, file: SaveFile) -> Option<Records>;
    /// Back pressure: whether the storage accepts a write now. Until it does, changes accumulate in the game.
    fn is_ready(&self) -> bool;
    /// Writes asynchronously. Only the records that have changed since the last `read` or `write` are applied.
    fn write(&mut self, id: &str, file: SaveFile, records: Records);
    /// Blocks until every pending write has finished or failed.
    fn flush(&mut self);
    fn take_problems(&mut self) -> Vec<Problem>;
}

pub(super) struct SaveStore {
    storage: Box<dyn Storage>,
    /// The game's id when the storage was last read.
    id: Option<String>,
    /// The data as it was last read from the storage or sent to it.
    stored: SaveData,
    has_warned: bool,
}

impl SaveStore {
    pub fn new(storage: Box<dyn Storage>) -> Self {
        Self { storage, id: None, stored: SaveData::default(), has_warned: false }
    }

    pub fn has_new_id(&self, vm: &Vm) -> bool {
        vm.project().settings.game.id != self.id
    }

    /// Loads the data stored under the game's id, if the id has changed. If none is stored, the game keeps its current
    /// data.
    pub fn load_if_id_changed(&mut self, vm: &Vm) {
        if !self.has_new_id(vm) {
            return;
        }
        let id = vm.project().settings.game.id.clone();
        for file in SaveFile::ALL {
            let Some(id) = &id else { break };
            let stored = self.storage.read(id, file);
            *self.stored.file(file) = stored.clone().unwrap_or_default();
            if let Some(stored) = stored {
                *vm.state_mut().records_mut(file) = stored;
            }
        }
        self.id = id;
    }

    /// Writes any changes, if the storage is ready. Returns the problems since the last call.
    pub fn store(&mut self, vm: &Vm) -> Vec<Problem> {
        let has_changed = self.storage.is_ready() && self.write(vm);
        let mut problems = self.storage.take_problems();
        if has_changed
            && self.id.is_none()
            && !self.has_new_id(vm)
            && !std::mem::replace(&mut self.has_warned, true)
        {
            let cause = "the game has no `id`, so its save data and rebindings are lost when it ends";
            let help = "add a line such as `id = \"my-game-k3x9\"` under `[game]`; it names the save folder";
            problems.push(
                Problem::warning(vm.project().place_of_setting("game"), cause).with_help(help.to_owned()),
            );
        }
        problems
    }

    /// Returns the problems since the last call, without writing anything.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        self.storage.take_problems()
    }

    pub fn flush(&mut self, vm: &Vm) {
        if self.id.is_some() {
            self.write(vm);
        }
        self.storage.flush();
    }

    /// Returns whether anything had changed.
    fn write(&mut self, vm: &Vm) -> bool {
        let mut has_changed = false;
        for file in SaveFile::ALL {
            let live = vm.state_mut().records_mut(file).clone();
            if !live.is_same_as(self.stored.file(file)) {
                self.id.iter().for_each(|id| self.storage.write(id, file, live.clone()));
                *self.stored.file(file) = live;
                has_changed = true;
            }
        }
        has_changed
    }
}
