//! The time between two saves, and the files that the game had in it.

use std::cell::{OnceCell, RefCell};

use hotfoot_script::Replacements;

use crate::project::Project;

/// The loaded files of one moment. All that later saves leave alone is shared with the live project.
pub(crate) struct Sources {
    pub project: RefCell<Project>,
    pub replacements: Replacements,
}

#[derive(Default)]
pub(crate) struct Era {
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

    /// `None` while it lasts.
    pub fn sources(&self) -> Option<&Sources> {
        self.sources.get()
    }

    pub fn is_over(&self) -> bool {
        self.sources.get().is_some()
    }
}
