//! Making closures and the variables that they capture, and asking about them.

use std::rc::Rc;

use hotfoot_problem::Place;

use crate::Text;
use crate::value::Target;
use crate::{Closure, Unit, Value, Vm};

impl Vm {
    /// The function of that name in the running node's script, as a value.
    pub fn own_function(&self, name: Text) -> Rc<Closure> {
        self.function_named(self.current().unit().clone(), name)
    }

    pub(crate) fn function_named(&self, unit: Rc<Unit>, name: Text) -> Rc<Closure> {
        let _live = unit.overloads(&name).next().map(|(_, function)| function.live.clone());
        let target = Target::Named { unit, name, only: Default::default(), _live };
        Rc::new(Closure { target, captures: Vec::new(), curried: Vec::new(), node: self.current_node() })
    }

    /// The closure with copies of what it captures, to run on the node whose script is running.
    pub fn callback(&self, closure: &Closure) -> Rc<Closure> {
        let mut callback = closure.clone();
        callback.node = self.current_node();
        for capture in &mut callback.captures {
            if let Value::Cell(cell) = capture {
                *capture = self.new_cell(cell.get());
            }
        }
        Rc::new(callback)
    }

    /// The numbers of arguments that it can be called with.
    pub fn arities(&self, closure: &Closure) -> Vec<usize> {
        let parameters: Vec<_> = match &closure.target {
            Target::Closure { function, .. } => vec![function.newest().0.parameters.len()],
            Target::Named { unit, name, .. } => {
                let newest = unit.newest();
                let unit = if newest.overloads(name).next().is_some() { &newest } else { unit };
                unit.overloads(name).map(|(_, function)| function.parameters.len()).collect()
            }
        };
        parameters.into_iter().filter_map(|count| count.checked_sub(closure.curried.len())).collect()
    }

    #[inline]
    pub(crate) fn least_arity(&self, closure: &Closure) -> Option<usize> {
        match &closure.target {
            Target::Closure { function, .. } => function.parameters.len().checked_sub(closure.curried.len()),
            Target::Named { .. } => self.arities(closure).into_iter().min(),
        }
    }

    /// Where it is written.
    pub fn place_of(&self, closure: &Closure) -> Place {
        match &closure.target {
            Target::Closure { function, .. } => {
                let (function, _) = function.newest();
                function.unit.place(function.position)
            }
            Target::Named { unit, name, .. } => {
                let find = |unit: Rc<Unit>| {
                    let index = unit.overloads(name).next()?.0;
                    Some(unit.function_at(index).newest().0)
                };
                let found = find(unit.newest()).or_else(|| find(unit.clone()));
                found.map_or_else(|| unit.newest().source.start(), |it| it.unit.place(it.position))
            }
        }
    }
}
