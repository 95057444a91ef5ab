//! The ways into a script function.

use std::rc::Rc;
use std::sync::atomic::Ordering;

use hotfoot_problem::{Place, Problem};
use rhai::ImmutableString;

use super::{Hook, Instance};
use crate::compile::Version;
use crate::value::Target;
use crate::{Closure, FunctionRef, Node, Result, Slot, Unit, Value, Vm};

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
        result
    }

    pub(crate) fn compute_constant(&self, function: &FunctionRef) -> std::result::Result<Value, Problem> {
        let was_computing = self.computing_constant.replace(true);
        let result = self.call_function(function, &Instance::without_script(Instance::NOBODY), &[]);
        self.computing_constant.set(was_computing);
        result.map_err(|error| self.report(&error, || function.unit.place(function.position)))
    }

    pub(crate) fn new_cell(&self, value: Value) -> Value {
        let cell = Rc::new(Slot::new(value.detached()));
        let mut cells = self.cells.borrow_mut();
        if cells.len() == cells.capacity() {
            cells.retain(|cell| cell.strong_count() > 0);
            let live = cells.len();
            cells.reserve(live);
        }
        cells.push(Rc::downgrade(&cell));
        Value::Cell(cell)
    }

    /// The function of that name in the running node's script, as a value.
    pub fn own_function(&self, name: ImmutableString) -> Rc<Closure> {
        self.function_named(self.current().unit().clone(), name)
    }

    pub(crate) fn function_named(&self, unit: Rc<Unit>, name: ImmutableString) -> Rc<Closure> {
        let target = Target::Named { unit, name, only: Default::default() };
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
    pub fn least_arity(&self, closure: &Closure) -> Option<usize> {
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
                let unit = unit.newest();
                unit.overloads(name)
                    .next()
                    .map_or_else(|| unit.source.start(), |(_, function)| unit.place(function.position))
            }
        }
    }

    /// Runs a callback with as many of the arguments as it takes.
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
        self.call_closure(closure, None, &arguments[..taken.unwrap_or(usize::MAX).min(arguments.len())])
    }

    /// With `bound`, that is the closure's `this`, and gets what the closure makes of it.
    #[inline]
    pub(crate) fn call_closure(
        &self,
        closure: &Closure,
        bound: Option<&Slot>,
        arguments: &[Slot],
    ) -> Result<Value> {
        match (self.prepare(closure, arguments.len())?, &closure.target) {
            (Some(prepared), _) => prepared
                .call(self, closure, bound, |inputs| {
                    inputs.iter().zip(arguments).for_each(|(input, argument)| input.fill(argument.take()));
                })
                .map(Slot::take),
            (None, Target::Named { unit, name, .. }) => {
                let given = closure.curried.iter().cloned().chain(arguments.iter().map(Slot::take));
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
