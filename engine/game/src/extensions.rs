//! The hooks by which the tools add their checks and test functions to a game. A shipped game has none.

use std::rc::Rc;

use hotfoot_problem::Problem;
use hotfoot_script::{Api, Unit, Vm};
use hotfoot_world::Blueprint;
use hotfoot_world::settings::Settings;

use crate::project::Project;

/// Each check runs as its file is loaded. An error refuses the file.
#[derive(Clone, Copy, Debug)]
pub struct Extensions {
    pub api: fn() -> Rc<Api>,
    pub check_script: fn(&mut Project, &Vm, &Rc<Unit>) -> Vec<Problem>,
    pub check_scene: fn(&mut Project, &Rc<Blueprint>) -> Vec<Problem>,
    pub check_settings: fn(&Settings) -> Vec<Problem>,
    /// Gives the dictionary that an exported game has among its files.
    pub thai_words: Option<fn() -> Vec<u8>>,
}

impl Default for Extensions {
    fn default() -> Self {
        Self {
            api: crate::api::shared,
            check_script: |_, _, _| Vec::new(),
            check_scene: |_, _| Vec::new(),
            check_settings: |_| Vec::new(),
            thai_words: None,
        }
    }
}
