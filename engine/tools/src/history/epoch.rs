//! Reload epochs: the time between two hot reloads, and the files that the game had in it.

use std::cell::{OnceCell, RefCell};

use hotfoot_game::project::Project;
use hotfoot_script::Replacements;

/// The loaded files at one moment. Whatever later file changes leave alone is shared with the live project.
pub(crate) struct EpochSources {
    pub project: RefCell<Project>,
    pub replacements: Replacements,
}

#[derive(Default)]
pub(crate) struct ReloadEpoch {
    /// The number of earlier epochs.
    pub number: u64,
    /// The files at the epoch's end, which include every file loaded during it.
    sources: OnceCell<EpochSources>,
}

impl ReloadEpoch {
    /// Ends this epoch and returns the next.
    pub fn end(&self, sources: EpochSources) -> Self {
        self.sources.get_or_init(|| sources);
        Self { number: self.number + 1, ..Self::default() }
    }

    /// `None` until the epoch has ended.
    pub fn sources(&self) -> Option<&EpochSources> {
        self.sources.get()
    }

    pub fn has_ended(&self) -> bool {
        self.sources.get().is_some()
    }
}
