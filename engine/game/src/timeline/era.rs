//! The time between two saves, and the files that the game had in it.

use std::cell::{OnceCell, RefCell};

use hotfoot_script::{Replacements, Vm};

use crate::project::Project;
use crate::stage::OnStage;

/// The loaded files of one moment. All that later saves leave alone is shared with the live project.
pub(crate) struct Sources {
    project: RefCell<Project>,
    replacements: Replacements,
}

impl Sources {
    pub fn of(vm: &Vm) -> Self {
        Self { project: RefCell::new(vm.project().clone()), replacements: vm.replacements() }
    }
}

#[derive(Default)]
pub(super) struct Era {
    /// How many have come before it.
    pub number: u64,
    /// As they were at its end, and so with every file that it has loaded.
    sources: OnceCell<Sources>,
}

impl Era {
    /// Gives the next.
    pub fn end(&self, sources: Sources) -> Self {
        self.sources.get_or_init(|| sources);
        Self { number: self.number + 1, ..Self::default() }
    }

    pub fn is_over(&self) -> bool {
        self.sources.get().is_some()
    }

    /// Does `work` with its files in place of today's.
    pub fn visit<R>(&self, vm: &Vm, work: impl FnOnce() -> R) -> R {
        let Some(sources) = self.sources.get() else { return work() };
        let replacements = vm.replacements();
        vm.stage().project.swap(&sources.project);
        vm.set_replacements(&sources.replacements);
        let result = work();
        vm.set_replacements(&replacements);
        vm.stage().project.swap(&sources.project);
        result
    }
}
