//! What every script has, whatever its host declares.

mod arrays;
mod handles;
mod language;
mod maths;

use crate::api::Api;
use crate::library::Library;

impl Default for Api {
    /// Rhai's library, vectors and maths.
    fn default() -> Self {
        let mut api = Self::over(Library::new(handles::register));
        language::declare(&mut api);
        maths::declare(&mut api);
        arrays::declare(&mut api);
        api
    }
}
