use std::cell::RefCell;
use std::rc::Rc;

use super::{Node, Value};
use crate::Text;
use crate::ir::LookupCache;
use crate::unit::{FunctionRef, Unit};

/// A function as a value: a closure, or a function's name.
#[derive(Clone)]
pub struct Closure {
    pub(crate) target: Target,
    /// In the order of the captures of the function as it was when the closure was made.
    pub(crate) captures: Vec<Value>,
    /// Arguments fixed by `curry`.
    pub(crate) curried: Vec<Value>,
    /// What `this` is inside it.
    pub(crate) node: Node,
}

#[derive(Clone)]
pub(crate) enum Target {
    Closure {
        function: FunctionRef,
        /// Counts the function's live closures, so that a reload knows whether any keeps old code.
        _live: Rc<()>,
    },
    /// Looked up at each call, by the number of arguments.
    Named { unit: Rc<Unit>, name: Text, only: LookupCache, _live: Option<Rc<()>> },
}

impl Target {
    /// What a name stands for in the newest code, if just one function there has it.
    #[inline]
    pub(crate) fn only_function(&self) -> Option<FunctionRef> {
        let Self::Named { unit, name, only, .. } = self else { return None };
        let unit = unit.newest();
        let index = only.get(&unit, || {
            let mut all = unit.overloads(name);
            all.next().filter(|_| all.next().is_none()).map(|(index, _)| index)
        })?;
        Some(unit.function_at(index))
    }
}

impl Closure {
    pub fn node(&self) -> Node {
        self.node
    }

    pub fn name(&self) -> &str {
        match &self.target {
            Target::Closure { function, .. } => &function.name,
            Target::Named { name, .. } => name,
        }
    }
}

thread_local! {
    /// What closures being dropped held. `Some` while the outermost one is at work.
    static TO_DROP: RefCell<Option<Vec<Value>>> = const { RefCell::new(None) };
}

/// A script can chain closures without end, and dropping them one inside another would overflow the stack.
impl Drop for Closure {
    fn drop(&mut self) {
        let may_chain =
            |value: &Value| value.depth() > 0 || matches!(value, Value::Closure(_) | Value::Cell(_));
        if !self.captures.iter().chain(&self.curried).any(may_chain) {
            return;
        }
        let outermost = TO_DROP.try_with(|queue| {
            let mut queue = queue.borrow_mut();
            let outermost = queue.is_none();
            queue.get_or_insert_default().extend(self.captures.drain(..).chain(self.curried.drain(..)));
            outermost
        });
        if outermost == Ok(true) {
            while let Some(value) = TO_DROP.with_borrow_mut(|queue| queue.as_mut()?.pop()) {
                drop(value);
            }
            TO_DROP.set(None);
        }
    }
}
