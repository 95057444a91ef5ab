//! How a node is shaded and blended. Each part is inherited until it is set.

use std::rc::Rc;

use crate::{Color, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    #[default]
    Mix,
    Add,
    Multiply,
}

impl Blend {
    pub(crate) const ALL: [Self; 3] = [Self::Mix, Self::Add, Self::Multiply];
    pub(crate) const NAMES: &[&str] = &["mix", "add", "multiply"];
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Look {
    pub blend: Option<Blend>,
    /// One with no alpha leaves the inherited flash.
    pub flash: Option<Color>,
    pub is_unlit: Option<bool>,
    pub shader: Option<Rc<str>>,
    /// Those that it does not leave to its ancestors or to the shader's file.
    pub uniforms: Vec<(Rc<str>, Value)>,
}
