//! The StaticBody node: a wall, or a moving platform if a script moves it.

use super::body::Body;
use super::declaration::Declaration;

#[derive(Clone, Debug, Default, Hash)]
pub struct StaticBody {
    pub body: Body,
}

impl Declaration for StaticBody {
    const HELP: &'static str = "A wall. One that a script moves carries and pushes movers.";
    super::declaration::is_a_body!();
}
