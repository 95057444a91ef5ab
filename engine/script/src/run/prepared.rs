//! A closure with its code and its node looked up, to be called once or many times.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::value::Target;
use crate::vm::{Instance, Version};
use crate::{Closure, FunctionRef, Kind, Result, Slot, Unit, Value, Vm, wrong_argument_count};

pub(crate) struct Prepared {
    this: Rc<Instance>,
    function: FunctionRef,
    /// Which of the closure's captures each of the function's is, where a reload has replaced that.
    order: Option<Rc<[usize]>>,
    /// An array's items are mostly of one kind, so the first call's version serves the rest.
    first_version: OnceCell<Rc<Version>>,
}

impl Vm {
    /// For calls with that many arguments. `None` for the name of a function that no script has.
    #[inline]
    pub(crate) fn prepare(&self, closure: &Closure, arguments: usize) -> Result<Option<Prepared>> {
        let this = match self.instance(closure.node) {
            Some(instance) => instance,
            None if closure.node == Instance::NOBODY => self.current(),
            None => Instance::of_freed(closure.node, &self.nobody),
        };
        let count = closure.curried.len() + arguments;
        let (function, order) = match &closure.target {
            Target::Closure { function, .. } => function.newest(),
            named if let Some(only) = named.only_function().filter(|it| it.parameters.len() == count) => {
                (only, None)
            }
            Target::Named { unit, name, .. } => {
                let find = |unit: Rc<Unit>| Some(FunctionRef { index: unit.function(name, count)?, unit });
                let renamed = || Some(find(unit.clone())?.newest().0);
                let found = find(unit.newest()).or_else(renamed).or_else(|| find(this.unit().clone()));
                let Some(function) = found else { return Ok(None) };
                (function, None)
            }
        };
        if function.parameters.len() != count {
            return Err(wrong_argument_count("this closure", [function.parameters.len()], count)
                .replace('`', "")
                .into());
        }
        Ok(Some(Prepared { this, function, order, first_version: OnceCell::new() }))
    }
}

impl Prepared {
    /// `fill` puts the arguments in the empty slots that it is given. With `bound`, that is the closure's
    /// `this`, and gets what the closure makes of it. The result is to be taken from its slot at once.
    #[inline(always)]
    pub fn call<'a>(
        &self,
        vm: &'a Vm,
        closure: &Closure,
        bound: Option<&Slot>,
        fill: impl FnOnce(&[Slot]),
    ) -> Result<&'a Slot> {
        let (function, frame) = (&*self.function, vm.stack.free());
        let has_this = function.this.is_some();
        let inputs = &frame[1..=usize::from(has_this) + function.captures.len() + function.parameters.len()];
        let (captures, rest) = inputs[usize::from(has_this)..].split_at(function.captures.len());
        let (curried, arguments) = rest.split_at(closure.curried.len());
        if has_this {
            inputs[0].fill(bound.map_or(Value::Node(self.this.node()), Slot::take));
        }
        for (index, input) in captures.iter().enumerate() {
            match &self.order {
                None => input.fill(closure.captures[index].copy()),
                Some(order) => input.fill(self.reloaded_capture(vm, index, &closure.captures[order[index]])),
            }
        }
        curried.iter().zip(&closure.curried).for_each(|(input, value)| input.fill(value.copy()));
        fill(arguments);

        let find = || vm.version_for(&self.this, &self.function, inputs);
        let other;
        let version = match self.first_version.get_or_init(find) {
            first if first.takes(inputs) => first,
            _ => {
                other = find();
                &other
            }
        };
        let result = vm.enter(version, &self.this, frame);
        match bound.filter(|_| has_this) {
            Some(bound) => bound.set(inputs[0].take()),
            None if has_this => inputs[0].set(Value::Unit),
            None => {}
        }
        result.map(|()| &frame[0])
    }

    /// A reload may have changed which captures are cells.
    #[cold]
    fn reloaded_capture(&self, vm: &Vm, index: usize, held: &Value) -> Value {
        match (held, self.function.locals[self.function.captures[index].0].is_cell()) {
            (Value::Cell(cell), false) => cell.get(),
            (value, true) if value.kind() != Kind::Cell => vm.new_cell(value.clone()),
            (value, _) => value.clone(),
        }
    }
}
