//! A closure with its code and its node looked up, to be called once or many times.

use std::rc::Rc;

use crate::value::{Target, with_values};
use crate::vm::{Instance, Specialization};
use crate::{Closure, FunctionRef, Kind, Result, Unit, Value, Vm, wrong_argument_count};

pub(crate) struct Prepared {
    this: Rc<Instance>,
    function: Rc<Specialization>,
    /// Which of the closure's captures each of the function's is, where a reload has replaced that.
    order: Option<Rc<[usize]>>,
    has_this: bool,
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
        let has_this = function.this.is_some();
        Ok(Some(Prepared { function: this.binding.specialization(&function), this, order, has_this }))
    }
}

impl Prepared {
    /// It takes the arguments. With `bound`, that is the closure's `this`, and gets what the closure makes of it.
    #[inline(always)]
    pub fn call(&self, vm: &Vm, closure: &Closure, bound: Option<&mut Value>, arguments: &mut [Value]) -> Result<Value> {
        if self.function.chunk.inputs == arguments.len() {
            return vm.enter(&self.function, &self.this, arguments);
        }
        with_values(self.function.chunk.inputs, |inputs| {
            let mut empty = inputs.iter_mut();
            let mut pass = |value| empty.next().into_iter().zip([value]).for_each(|(input, value)| input.set(value));
            let bound = match bound {
                Some(bound) if self.function.chunk.gives_this_back => {
                    pass(bound.take());
                    Some(bound)
                }
                bound => {
                    self.has_this.then(|| pass(bound.map_or(Value::Node(self.this.node()), |bound| bound.clone())));
                    None
                }
            };
            match &self.order {
                None => closure.captures.iter().cloned().for_each(&mut pass),
                Some(order) => (0..order.len()).for_each(|index| pass(self.reloaded_capture(vm, index, &closure.captures[order[index]]))),
            }
            closure.curried.iter().cloned().for_each(&mut pass);
            arguments.iter_mut().map(Value::take).for_each(pass);
            let result = vm.enter(&self.function, &self.this, inputs);
            bound.into_iter().for_each(|bound| bound.set(inputs[0].take()));
            result
        })
    }

    /// A reload may have changed which captures are cells.
    #[cold]
    fn reloaded_capture(&self, vm: &Vm, index: usize, held: &Value) -> Value {
        let function = &self.function.function;
        match (held, function.locals[function.captures[index].0].is_cell()) {
            (Value::Cell(cell), false) => cell.get(),
            (value, true) if value.kind() != Kind::Cell => vm.new_cell(value.clone()),
            (value, _) => value.clone(),
        }
    }
}
