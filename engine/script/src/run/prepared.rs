//! A closure with its code and its node looked up, to be called once or many times.

use std::rc::Rc;

use crate::value::Target;
use crate::vm::{Instance, Specialization};
use crate::{Closure, Kind, Result, Unit, Value, Vm, wrong_argument_count};

pub(crate) struct Prepared {
    this: Rc<Instance>,
    function: Rc<Specialization>,
    /// Which of the closure's captures each of the function's is, where a reload has replaced that.
    order: Option<Rc<[usize]>>,
    has_this: bool,
}

impl Vm {
    /// For calls with that many arguments. `None` for the name of a function that no script has.
    #[inline(always)]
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
                let find = |unit: Rc<Unit>| Some(unit.function_at(unit.function(name, count)?));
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
    #[inline(always)]
    pub fn changes_this(&self) -> bool {
        self.function.chunk.gives_this_back
    }

    pub fn inputs(&self) -> usize {
        self.function.chunk.inputs
    }

    /// It takes the arguments, by way of `inputs`. With `bound`, that is the closure's `this`, and gets what the closure makes
    /// of it.
    #[inline(always)]
    pub fn call(
        &self,
        vm: &Vm,
        closure: &Closure,
        mut bound: Option<&mut Value>,
        arguments: &mut [Value],
        inputs: &mut [Value],
        result: &mut Value,
    ) -> Result<()> {
        let first = inputs.len() - arguments.len();
        for (input, argument) in inputs[first..].iter_mut().zip(arguments) {
            input.set(argument.take());
        }
        let gives_this_back = self.function.chunk.gives_this_back;
        match &mut bound {
            Some(bound) if gives_this_back => inputs[0].set(bound.take()),
            Some(bound) if self.has_this => inputs[0].set(bound.clone()),
            _ => self.bind_node(inputs),
        }
        let outcome = self.enter(vm, closure, inputs, result);
        bound.into_iter().filter(|_| gives_this_back).for_each(|bound| bound.set(inputs[0].take()));
        outcome
    }

    #[inline(always)]
    pub fn bind_node(&self, inputs: &mut [Value]) {
        if self.has_this {
            inputs[0].set(Value::Node(self.this.node()));
        }
    }

    /// The inputs have `this` and the arguments already.
    #[inline(always)]
    pub fn enter(&self, vm: &Vm, closure: &Closure, inputs: &mut [Value], result: &mut Value) -> Result<()> {
        let count = self.order.as_ref().map_or(closure.captures.len(), |order| order.len());
        let (captures, rest) = inputs[usize::from(self.has_this)..].split_at_mut(count);
        for (index, input) in captures.iter_mut().enumerate() {
            match &self.order {
                None => input.set(closure.captures[index].clone()),
                Some(order) => input.set(self.reloaded_capture(vm, index, &closure.captures[order[index]])),
            }
        }
        for (input, curried) in rest.iter_mut().zip(&closure.curried) {
            input.set(curried.clone());
        }
        vm.enter(&self.function, &self.this, inputs, result)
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
