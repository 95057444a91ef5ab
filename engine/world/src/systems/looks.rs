//! What a node inherits of blending and shading, and its uniforms.

use std::rc::Rc;

use crate::nodes::Look;
use crate::shader::read_uniforms;
use crate::{NodeId, Shader, Tree, Value};

impl Tree {
    #[inline]
    pub(crate) fn look(&self, id: NodeId) -> Option<&Look> {
        self.common(id).look.as_deref()
    }

    pub(crate) fn edit_look(&mut self, id: NodeId, edit: impl FnOnce(&mut Look)) {
        self.edit_common(id, |common| edit(common.look.get_or_insert_default()));
    }

    /// As set on the node or, failing that, on its nearest ancestor.
    pub(crate) fn inherited_look<T>(&self, id: NodeId, own: impl Fn(&Look) -> Option<T>) -> Option<T> {
        self.ancestry(id).find_map(|id| own(self.look(id)?))
    }

    /// The shader that it is drawn with, if that is loaded.
    pub fn shader(&self, id: NodeId) -> Option<&Shader> {
        self.assets().get(&self.inherited_look(id, |look| look.shader.clone())?)
    }

    /// What the node itself sets.
    pub fn own_uniforms(&self, id: NodeId) -> &[(Rc<str>, Value)] {
        self.look(id).map_or(&[], |look| &look.uniforms)
    }

    /// Every uniform of its shader, as it is drawn.
    pub fn uniforms(&self, id: NodeId) -> Vec<(Rc<str>, Value)> {
        let Some(shader) = self.shader(id) else { return self.own_uniforms(id).to_vec() };
        let current = |uniform: &crate::Uniform| {
            for look in self.ancestry(id).filter_map(|id| self.look(id)) {
                let set = look.uniforms.iter().find(|(name, _)| *name == uniform.name);
                match set.and_then(|(_, value)| uniform.value_type().coerce(value.clone()).ok()) {
                    Some(value) => return value,
                    None if look.shader.is_some() => break,
                    None => {}
                }
            }
            uniform.default.clone()
        };
        shader.uniforms.iter().map(|uniform| (uniform.name.clone(), current(uniform))).collect()
    }

    /// Changing one uniform assigns the whole table. Those that come back as they were stay unset, so that an edit of
    /// their defaults still reaches the node.
    pub(crate) fn set_uniforms(&mut self, id: NodeId, table: &Value) -> Result<(), String> {
        let (mut given, current, own) = (read_uniforms(table)?, self.uniforms(id), self.own_uniforms(id));
        given.retain(|entry| !current.contains(entry) || own.iter().any(|(name, _)| *name == entry.0));
        self.edit_look(id, |look| look.uniforms = given);
        Ok(())
    }
}
