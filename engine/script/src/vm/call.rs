//! The ways into a script function.

use std::rc::Rc;
use std::sync::atomic::Ordering;

use hotfoot_problem::{Place, Problem};
use rhai::ImmutableString;

use super::{Hook, Instance};
use crate::compile::Version;
use crate::value::Target;
use crate::{Closure, FunctionRef, Kind, Node, Result, Slot, Unit, Value, Vm, wrong_argument_count};

impl Vm {
    /// Runs the hook, if the node's script has it.
    pub fn call_hook(&self, node: Node, hook: Hook, arguments: &[Slot]) -> Result<()> {
        let Some(instance) = self.instance(node) else { return Ok(()) };
        let Some(index) = instance.unit().hook(hook) else { return Ok(()) };
        self.call_function(&instance.function(index), &instance, arguments).map(drop)
    }

    /// The same as calling [`Hook::Update`], without its look-ups.
    #[inline]
    pub fn update(&self, node: Node, dt: f64) -> Result<()> {
        let Some(instance) = self.instance(node) else { return Ok(()) };
        let Some(index) = instance.unit().hook(Hook::Update) else { return Ok(()) };
        let frame = self.stack.free();
        frame[1].set(Value::Float(dt));
        let known = instance.binding.update.borrow().clone();
        let version = known.unwrap_or_else(|| {
            let version = self.version_for(&instance, &instance.function(index), &frame[1..2]);
            instance.binding.update.replace(Some(version.clone()));
            version
        });
        self.enter(&version, instance, frame).map(Value::discard)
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
        self.enter(&self.version_for(this, function, inputs), this.clone(), frame)
    }

    /// `frame` has room for the result, then the inputs, which the function takes.
    #[inline(always)]
    fn enter(&self, version: &Version, this: Rc<Instance>, frame: &[Slot]) -> Result<Value> {
        let depth = self.depth.get();
        if depth >= self.watchdog.allowed_depth().load(Ordering::Relaxed) {
            let kept = usize::from(version.function.this.is_some());
            frame[1 + kept..=version.inputs.len()].iter().for_each(|input| input.set(Value::Unit));
            return Err(self.watchdog.refusal());
        }
        self.depth.set(depth + 1);
        let caller = self.current.replace(this.clone());
        let result = version.run(self, &this, frame);
        self.current.replace(caller);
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
        let target = Target::Named { unit, name };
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
            Target::Named { unit, name } => {
                let newest = unit.newest();
                let unit = if newest.overloads(name).next().is_some() { &newest } else { unit };
                unit.overloads(name).map(|(_, function)| function.parameters.len()).collect()
            }
        };
        parameters.into_iter().filter_map(|count| count.checked_sub(closure.curried.len())).collect()
    }

    /// Where it is written.
    pub fn place_of(&self, closure: &Closure) -> Place {
        match &closure.target {
            Target::Closure { function, .. } => {
                let (function, _) = function.newest();
                function.unit.place(function.position)
            }
            Target::Named { unit, name } => {
                let unit = unit.newest();
                unit.overloads(name)
                    .next()
                    .map_or_else(|| unit.source.start(), |(_, function)| unit.place(function.position))
            }
        }
    }

    /// Runs a callback with as many of the arguments as it takes.
    pub fn run_callback(&self, closure: &Closure, arguments: &[Slot]) -> Result<Value> {
        let fewer = (!arguments.is_empty())
            .then(|| self.arities(closure).into_iter().filter(|&count| count <= arguments.len()).max());
        self.call_closure(closure, None, &arguments[..fewer.flatten().unwrap_or(arguments.len())])
    }

    /// With `bound`, that is the closure's `this`, and gets what the closure makes of it.
    pub(crate) fn call_closure(
        &self,
        closure: &Closure,
        bound: Option<&Slot>,
        arguments: &[Slot],
    ) -> Result<Value> {
        let this = match self.instance(closure.node) {
            Some(instance) => instance,
            None if closure.node == Instance::NOBODY => self.current(),
            None => Instance::of_freed(closure.node, &self.nobody),
        };
        let count = closure.curried.len() + arguments.len();
        let given = closure.curried.iter().cloned().chain(arguments.iter().map(Slot::take));
        let (function, order) = match &closure.target {
            Target::Closure { function, .. } => function.newest(),
            Target::Named { unit, name } => {
                let find = |unit: Rc<Unit>| Some(FunctionRef { index: unit.function(name, count)?, unit });
                match find(unit.newest()).or_else(|| find(unit.clone())).or_else(|| find(this.unit().clone()))
                {
                    Some(function) => (function, None),
                    None => return self.call_by_name(unit, name, &given.map(Slot::new).collect::<Vec<_>>()),
                }
            }
        };
        if function.parameters.len() != count {
            return Err(wrong_argument_count("this closure", [function.parameters.len()], count)
                .replace('`', "")
                .into());
        }

        let frame = self.stack.free();
        let own_this = function.this.map(|_| bound.map_or(Value::Node(this.node()), Slot::take));
        let captures = function.captures.iter().enumerate().map(|(index, local)| {
            // A reload may have changed which captures are cells.
            match (
                &closure.captures[order.as_ref().map_or(index, |order| order[index])],
                function.locals[local.0].is_cell(),
            ) {
                (Value::Cell(cell), false) => cell.get(),
                (value, true) if value.kind() != Kind::Cell => self.new_cell(value.clone()),
                (value, _) => value.copy(),
            }
        });
        let inputs = &frame[1..=usize::from(own_this.is_some()) + function.captures.len() + count];
        inputs
            .iter()
            .zip(own_this.into_iter().chain(captures).chain(given))
            .for_each(|(input, value)| input.set(value));
        let result = self.enter(&self.version_for(&this, &function, inputs), this, frame);
        if function.this.is_some() {
            let after = frame[1].take();
            bound.inspect(|bound| bound.set(after));
        }
        result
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
