use std::hash::{Hash, Hasher};

use super::body::Body;
use super::declaration::Declaration;

#[derive(Clone, Debug, Default)]
pub struct Area {
    pub body: Body,
    pub senses_walls: bool,
    /// A script has listened to it, or asked what it overlaps.
    pub(crate) is_heeded: bool,
}

/// Asking an area a question does not change the game.
impl Hash for Area {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.body, self.senses_walls).hash(state);
    }
}

impl Declaration for Area {
    const HELP: &'static str = "A region that stops nothing, and signals what enters and exits it.";
    super::declaration::is_a_body!();
}
