//! The ways into a script function.

use std::rc::Rc;

use hotfoot_problem::Problem;

use crate::value::{Target, with_values};
use crate::vm::{Instance, Specialization};
use crate::{Closure, FunctionRef, Hook, Node, Result, Text, Unit, Value, Vm, interpret};

impl Vm {
    /// Runs the hook, if the node's script has it. It takes the arguments.
    #[inline(always)]
    pub fn call_hook(&self, node: Node, hook: Hook, arguments: &mut [Value]) -> Result<()> {
        let Some(instance) = self.instance(node) else { return Ok(()) };
        let Some(index) = instance.unit().hook(hook) else { return Ok(()) };
        self.call_own_function(&instance, index, arguments).map(Value::discard)
    }

    /// Runs a named function or an initializer on that node. It takes the arguments.
    pub fn call_function(
        &self,
        function: &FunctionRef,
        this: &Rc<Instance>,
        arguments: &mut [Value],
    ) -> Result<Value> {
        Value::written_by(|result| {
            self.enter(&this.binding.specialization(function), this, arguments, result)
        })
    }

    /// Runs a function that takes no arguments on any node, even one without a script.
    pub fn call_on(&self, function: &FunctionRef, node: Node) -> Result<Value> {
        let this = self.instance(node).unwrap_or_else(|| Instance::of_freed(node, &self.nobody));
        self.call_function(function, &this, &mut [])
    }

    /// Like [`Vm::call_function`], for a function of the node's own script.
    #[inline(always)]
    pub fn call_own_function(
        &self,
        this: &Rc<Instance>,
        index: usize,
        arguments: &mut [Value],
    ) -> Result<Value> {
        Value::written_by(
            #[inline(always)]
            |result| self.enter(this.binding.own(index), this, arguments, result),
        )
    }

    /// It takes the inputs, but for a `this` that the function gives back.
    #[inline(always)]
    pub(crate) fn enter(
        &self,
        function: &Specialization,
        this: &Rc<Instance>,
        inputs: &mut [Value],
        result: &mut Value,
    ) -> Result<()> {
        assert_eq!(inputs.len(), function.chunk.inputs);
        self.as_call(
            this,
            #[inline(always)]
            || match function.compiled(self) {
                _ if self.is_profiling() => {
                    self.profile.measure(self, function, || function.run(self, this, inputs, result))
                }
                Some(compiled) => compiled.call(self, this, inputs, result),
                None => function.run(self, this, inputs, result),
            },
        )
    }

    /// Does `work` one call deeper, with that node's script as the running one.
    #[inline(always)]
    pub(super) fn as_call<R>(&self, this: &Rc<Instance>, work: impl FnOnce() -> Result<R>) -> Result<R> {
        let depth = self.depth.get();
        self.watchdog.check_at_depth(depth)?;
        self.depth.set(depth + 1);
        let is_current = Rc::ptr_eq(&self.current.borrow(), this);
        let caller = (!is_current).then(|| self.current.replace(this.clone()));
        let outcome = work();
        if let Some(caller) = caller {
            self.current.replace(caller);
        }
        self.depth.set(depth);
        outcome.inspect(|_| self.count_call(depth))
    }

    /// Runs the initializers that the node's fields wait for, in order.
    pub fn initialize(&self, node: Node) -> Result<()> {
        let Some(instance) = self.instance(node) else { return Ok(()) };
        while let Some(index) = instance.next_waiting() {
            let value =
                self.call_own_function(&instance, instance.unit().fields[index].initializer, &mut [])?;
            instance.fields[index].set(value.clone());
            instance.stop_waiting(Some(value));
        }
        Ok(())
    }

    /// Gives up the initializer that has just failed. Its field stays `()`.
    pub fn skip_initializer(&self, node: Node) {
        self.instance(node).inspect(|instance| instance.stop_waiting(None));
    }

    pub(crate) fn compute_constant(&self, function: &FunctionRef) -> std::result::Result<Value, Problem> {
        let was_computing = self.computing_constant.replace(true);
        let was_interpreting = self.interprets_only.replace(true);
        let result = self.call_function(function, &Instance::without_script(Instance::NOBODY), &mut []);
        self.computing_constant.set(was_computing);
        self.interprets_only.set(was_interpreting);
        result.map_err(|error| self.report(&error, || function.unit.place(function.position)))
    }

    /// Runs a callback with copies of as many of the arguments as it takes.
    pub fn run_callback(&self, closure: &Closure, arguments: &[Value]) -> Result<Value> {
        let taken = match &closure.target {
            Target::Closure { .. } => self.least_arity(closure),
            Target::Named { .. } if arguments.is_empty() => None,
            named if let Some(only) = named.only_function() => {
                only.parameters.len().checked_sub(closure.curried.len())
            }
            Target::Named { .. } => {
                self.arities(closure).into_iter().filter(|&count| count <= arguments.len()).max()
            }
        };
        with_values(taken.unwrap_or(usize::MAX).min(arguments.len()), |copies| {
            copies.iter_mut().zip(arguments).for_each(|(copy, argument)| copy.set(argument.clone()));
            self.call_closure(closure, None, copies)
        })
    }

    /// It takes the arguments. With `bound`, that is the closure's `this`, and gets what the closure makes of it.
    #[inline]
    pub fn call_closure(
        &self,
        closure: &Closure,
        bound: Option<&mut Value>,
        arguments: &mut [Value],
    ) -> Result<Value> {
        match (self.prepare(closure, arguments.len())?, &closure.target) {
            (Some(prepared), _) => Value::written_by(|result| {
                with_values(prepared.inputs(), |inputs| {
                    prepared.call(self, closure, bound, arguments, inputs, result)
                })
            }),
            (None, Target::Named { unit, name, .. }) => {
                let given = closure.curried.iter().cloned().chain(arguments.iter_mut().map(Value::take));
                self.call_by_name(unit, name, &mut given.collect::<Vec<_>>())
            }
            (None, Target::Closure { .. }) => unreachable!("a closure has its function"),
        }
    }

    /// For the name of a function that no script has, such as `Fn("abs")`.
    fn call_by_name(&self, unit: &Unit, name: &Text, arguments: &mut [Value]) -> Result<Value> {
        let callee = self.api().callee(name, arguments.len(), false, false);
        // The library's operators and setters have names too, which are not for scripts to call.
        if callee.natives.is_empty() && !(callee.in_library && rhai::is_valid_identifier(name)) {
            return Err(crate::operate::no_such_function(unit, name, arguments.len()));
        }
        // `Fn("call")` can be curried with itself without end, and enters no script function to be counted.
        self.check_native_stack()?;
        crate::operate::invoke(self, &callee, arguments)
    }
}

impl Specialization {
    #[inline(never)]
    fn run(&self, vm: &Vm, this: &Rc<Instance>, inputs: &mut [Value], result: &mut Value) -> Result<()> {
        match self.compiled(vm) {
            Some(compiled) => compiled.call(vm, this, inputs, result),
            None => interpret::call(vm, self, this, inputs, result),
        }
    }
}
