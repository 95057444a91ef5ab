//! What every script has, whatever its host declares.

mod collections;
mod handles;
mod language;
mod maths;

use rhai::Engine;

use crate::api::Api;
use crate::library::Library;
use crate::operate::callback_module;
use crate::vm::embedded::register_hooks;

impl Default for Api {
    /// Rhai's library, vectors and maths.
    fn default() -> Self {
        let add_own = |engine: &mut Engine| {
            register_hooks(engine);
            handles::register(engine);
            collections::register(engine);
        };
        let mut api = Self::over(Library::new(add_own, callback_module()));
        language::declare(&mut api);
        maths::declare(&mut api);
        api
    }
}
