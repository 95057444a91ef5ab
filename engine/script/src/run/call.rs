//! The ways into a script function.

use std::rc::Rc;
use std::sync::atomic::Ordering;

use hotfoot_problem::Problem;
use rhai::ImmutableString;

use crate::value::Target;
use crate::vm::{Instance, Version};
use crate::{Closure, FunctionRef, Hook, Node, Result, Slot, Unit, Value, Vm};

impl Vm {
    /// Runs the hook, if the node's script has it.
    pub fn call_hook(&self, node: Node, hook: Hook, arguments: &[Slot]) -> Result<()> {
        let Some(instance) = self.instance(node) else { return Ok(()) };
        let Some(index) = instance.unit().hook(hook) else { return Ok(()) };
        self.call_function(&instance.function(index), &instance, arguments).map(drop)
    }

    /// Runs a named function or an initialiser on that node. It takes the arguments.
    pub fn call_function(
        &self,
        function: &FunctionRef,
        this: &Rc<Instance>,
        arguments: &[Slot],
    ) -> Result<Value> {
        let frame = self.stack.free();
        let inputs = &frame[1..=arguments.len()];
        inputs.iter().zip(arguments).for_each(|(input, argument)| input.set(argument.take()));
        self.enter(&self.version_for(this, function, inputs), this, frame).map(|()| frame[0].take())
    }

    /// `frame` has a slot for the result, then the inputs, which the function takes.
    #[inline(always)]
    pub(super) fn enter(&self, version: &Version, this: &Rc<Instance>, frame: &[Slot]) -> Result<()> {
        let depth = self.depth.get();
        if depth >= self.watchdog.allowed_depth().load(Ordering::Relaxed) {
            let kept = usize::from(version.function.this.is_some());
            frame[1 + kept..=version.inputs.len()].iter().for_each(|input| input.set(Value::Unit));
            return Err(self.watchdog.refusal());
        }
        self.depth.set(depth + 1);
        let is_current = Rc::ptr_eq(&self.current.borrow(), this);
        let caller = (!is_current).then(|| self.current.replace(this.clone()));
        let result = version.run(self, this, frame);
        if let Some(caller) = caller {
            self.current.replace(caller);
        }
        self.depth.set(depth);
        result.map(|()| self.count_call(depth))
    }

    /// Runs the initialisers that the node's fields wait for, in order.
    pub fn initialise(&self, node: Node) -> Result<()> {
        let Some(instance) = self.instance(node).filter(|instance| instance.waiting.get()) else {
            return Ok(());
        };
        let next = || instance.rare.borrow().as_ref()?.pending.last().copied();
        while let Some(index) = next() {
            let field = &instance.unit().fields[index];
            let value = self.call_function(&instance.function(field.initialiser), &instance, &[])?.detached();
            instance.fields[index].set(value.clone());
            if let Some(rare) = &mut *instance.rare.borrow_mut() {
                rare.pending.pop();
                rare.computed.push((field.name.clone(), value));
            }
        }
        instance.waiting.set(false);
        Ok(())
    }

    /// Gives up the initialiser that has just failed. Its field stays `()`.
    pub fn skip_initialiser(&self, node: Node) {
        if let Some(instance) = self.instance(node)
            && let Some(rare) = &mut *instance.rare.borrow_mut()
        {
            rare.pending.pop();
        }
    }

    pub(crate) fn compute_constant(&self, function: &FunctionRef) -> std::result::Result<Value, Problem> {
        let was_computing = self.computing_constant.replace(true);
        let result = self.call_function(function, &Instance::without_script(Instance::NOBODY), &[]);
        self.computing_constant.set(was_computing);
        result.map_err(|error| self.report(&error, || function.unit.place(function.position)))
    }

    /// Runs a callback with copies of as many of the arguments as it takes.
    pub fn run_callback(&self, closure: &Closure, arguments: &[Slot]) -> Result<Value> {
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
        self.call_passing(
            closure,
            None,
            &arguments[..taken.unwrap_or(usize::MAX).min(arguments.len())],
            Slot::get,
        )
    }

    /// With `bound`, that is the closure's `this`, and gets what the closure makes of it.
    #[inline]
    pub(crate) fn call_closure(
        &self,
        closure: &Closure,
        bound: Option<&Slot>,
        arguments: &[Slot],
    ) -> Result<Value> {
        self.call_passing(closure, bound, arguments, Slot::take)
    }

    #[inline(always)]
    fn call_passing(
        &self,
        closure: &Closure,
        bound: Option<&Slot>,
        arguments: &[Slot],
        pass: impl Fn(&Slot) -> Value,
    ) -> Result<Value> {
        match (self.prepare(closure, arguments.len())?, &closure.target) {
            (Some(prepared), _) => prepared
                .call(self, closure, bound, |inputs| {
                    inputs.iter().zip(arguments).for_each(|(input, argument)| input.fill(pass(argument)));
                })
                .map(Slot::take),
            (None, Target::Named { unit, name, .. }) => {
                let given = closure.curried.iter().cloned().chain(arguments.iter().map(pass));
                self.call_by_name(unit, name, &given.map(Slot::new).collect::<Vec<_>>())
            }
            (None, Target::Closure { .. }) => unreachable!("a closure has its function"),
        }
    }

    /// For the name of a function that no script has, such as `Fn("abs")`.
    fn call_by_name(&self, unit: &Unit, name: &ImmutableString, arguments: &[Slot]) -> Result<Value> {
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
