//! What a script has from those that it `extends`. Fields are copied into the heir, and functions stay in their own file.

use std::rc::Rc;

use hotfoot_problem::Place;

use super::{Field, Function, FunctionRef, Unit};
use crate::ir::{Constant, Link};

impl Unit {
    /// It and its bases, nearest first.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |unit| unit.base.as_deref())
    }

    /// Whether it has any version of that file as a base.
    pub(crate) fn inherits(&self, other: &Self) -> bool {
        self.lineage().skip(1).any(|base| base.path() == other.path())
    }

    /// `None` for the index of one of its own functions.
    fn inherited(&self, index: usize) -> Option<&FunctionRef> {
        self.inherited.get(index.checked_sub(self.functions.len())?)
    }

    pub fn is_inherited(&self, function: usize) -> bool {
        function >= self.functions.len()
    }

    /// The unit in which the function of that index is written, and its index there.
    #[inline]
    pub(crate) fn home_of(self: &Rc<Self>, index: usize) -> (&Rc<Self>, usize) {
        self.inherited(index).map_or((self, index), |function| (&function.unit, function.index))
    }

    #[inline]
    pub fn function_at(self: &Rc<Self>, index: usize) -> FunctionRef {
        let (unit, index) = self.home_of(index);
        FunctionRef { unit: unit.clone(), index }
    }

    pub fn definition(&self, index: usize) -> &Function {
        self.functions.get(index).unwrap_or_else(|| &self.inherited[index - self.functions.len()])
    }

    /// Where the field's default is declared, which may be in a base.
    pub fn place_of_field(&self, field: &Field) -> Place {
        self.inherited(field.initializer).map_or(self, |function| &function.unit).place(field.position)
    }

    pub fn constant(&self, name: &str) -> Option<&Rc<Constant>> {
        let mut all = self.lineage().flat_map(|unit| &unit.constants).map(|(constant, _)| constant);
        all.find(|constant| constant.name == name)
    }

    /// Virtual dispatch: what a call runs on a node with this script, which may have replaced the function.
    pub(crate) fn dispatch(self: &Rc<Self>, link: &Link) -> Option<FunctionRef> {
        let written = link.function()?;
        let is_virtual = link.is_virtual && self.inherits(&written.unit);
        let replaced = is_virtual.then(|| self.function(&written.name, written.parameters.len())).flatten();
        Some(replaced.map_or(written, |index| self.function_at(index)))
    }
}
