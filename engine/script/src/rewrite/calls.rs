//! Calls that stand alone: `helper(1)`, `util::helper(1)`, `sqrt(2)`.

use std::rc::Rc;

use hotfoot_problem::{did_you_mean, nearest, our_names};
use rhai::{FnCallExpr, ImmutableString, Position};

use super::{Rewriter, literal, operation};
use crate::api::{Availability, Role};
use crate::ir::{Expr, ExprKind, Link, Op};
use crate::{Value, limits, wrong_argument_count};

impl<'a> Rewriter<'a> {
    pub(super) fn call(&mut self, call: &'a FnCallExpr, position: Position) -> Expr {
        let (name, count) = (&call.name, call.args.len());
        let around = self.context;
        let mut arguments = self.arguments(call);
        self.context = around;
        if call.capture_parent_scope {
            return self.error(
                position,
                "a function cannot borrow its caller's variables",
                format!("pass them to `{name}`"),
            );
        }
        let script = if call.namespace.is_empty() {
            self.overloads(name).find(|&(_, parameters)| parameters == count).map(|(link, _)| link)
        } else {
            let Some(link) = self.function_in_module(call, position) else {
                return literal(Value::Unit, position);
            };
            Some(link)
        };
        let callee = self.api.callee(name, count, false, self.in_test);
        let op = match script {
            Some(link) => Op::CallScript(link),
            None if name == "Fn" && count == 1 => {
                Op::FunctionNamed { unit: self.unit.clone(), is_virtual: true }
            }
            None if name == "node_path" && !self.in_tunable => {
                let help =
                    "write `export let door = node_path(\"../Door\");`, or look it up with `this.find(path)`";
                return self.error(position, "`node_path` is only for a tunable's default", help.to_owned());
            }
            None if callee.natives.is_empty() && !callee.in_library => {
                let wrong = (!self.lacks_base).then(|| self.unknown_function(name, count, position));
                return Expr {
                    kind: ExprKind::Block(arguments.into_iter().chain(wrong).collect()),
                    position,
                };
            }
            // Rhai takes `item !in items`, unlike `in`, as an operator, which reads `items` before `item`.
            None if call.op_token.is_some() && self.may_change_first(&arguments) => {
                return operation(Op::Call(callee), position, arguments, None);
            }
            // Rhai passes a variable in first place by reference, so `push(items, 1)` changes `items`.
            None => match call.args.first() {
                Some(rhai::Expr::Variable(variable, _, at))
                    if callee.in_library || callee.changes_in_host =>
                {
                    let root = self.name(&variable.1, &variable.2, *at);
                    arguments.remove(0);
                    return self.method_on(root, Vec::new(), callee, arguments, position);
                }
                _ => Op::Call(callee),
            },
        };
        // For the same reason it reads that variable last.
        let mut first = Vec::new();
        if self.may_change_first(&arguments) {
            arguments[1..].iter_mut().for_each(|argument| self.hoist(argument, &mut first));
        }
        after(first, operation(op, position, arguments, None))
    }

    /// Whether the first argument is a variable that working out the others may change.
    fn may_change_first(&mut self, arguments: &[Expr]) -> bool {
        let [Expr { kind: ExprKind::Local(id), .. }, rest @ ..] = arguments else { return false };
        rest.iter().any(|argument| argument.changes(*id) || self.scopes.local(*id).usage.captured.get())
    }

    /// It leaves the call in the context, for the rest of its chain.
    pub(super) fn arguments(&mut self, call: &'a FnCallExpr) -> Vec<Expr> {
        if let Some(extra) = call.args.get(limits::PARAMETERS) {
            let cause = format!("a call may have {} arguments at most", limits::PARAMETERS);
            self.error(extra.start_position(), cause, "pass an array".to_owned());
        }
        self.extend_context(&call.name);
        for argument in &call.args {
            if let rhai::Expr::StringConstant(text, _) = argument {
                self.extend_context(text);
            }
        }
        self.exprs(&call.args)
    }

    /// Moves an operand's work to a `let` in `first`.
    pub(super) fn hoist(&mut self, operand: &mut Expr, first: &mut Vec<Expr>) {
        if !matches!(operand.kind, ExprKind::Literal(_) | ExprKind::Constant(_) | ExprKind::This) {
            let (id, position) = (self.scopes.hidden(), operand.position);
            let changes_this = self.changes_this(operand);
            self.scopes.local(id).usage.changes_this.set(changes_this);
            let value = std::mem::replace(operand, Expr { kind: ExprKind::Local(id), position });
            first.push(Expr { kind: ExprKind::Let(id, Box::new(value)), position });
        }
    }

    fn function_in_module(&mut self, call: &FnCallExpr, position: Position) -> Option<Link> {
        let (unit, name) = (self.module(&call.namespace)?, &call.name);
        if let Some(index) = unit.function(name, call.args.len()) {
            let (unit, index) = unit.home_of(index);
            return Some(Link { unit: Rc::downgrade(unit), index, is_virtual: false });
        }
        if unit.overloads(name).next().is_some() {
            let taken = unit.overloads(name).map(|(_, function)| function.parameters.len());
            self.error(position, wrong_argument_count(name, taken, call.args.len()), None);
        } else {
            let help = did_you_mean(name, unit.named_functions().map(|(_, function)| function.name.as_str()));
            self.error(position, format!("{} has no function `{name}`", unit.path()), help);
        }
        None
    }

    fn unknown_function(&mut self, name: &ImmutableString, given: usize, position: Position) -> Expr {
        let natives: Vec<_> = self.api.named(name, Role::Function).collect();
        let own = self.overloads(name).map(|(_, parameters)| parameters);
        let free = natives.iter().filter(|native| native.node_types == 0);
        let taken: Vec<_> = own
            .chain(free.map(|native| native.parameters.len()))
            .chain(self.api.library_arities(name).iter().copied())
            .collect();

        let unknown = format!("unknown function `{name}`");
        let (cause, help) = if natives.iter().any(|native| native.availability == Availability::Tests)
            && !self.in_test
        {
            (format!("`{name}` exists only in game tests"), None)
        } else if natives.iter().any(|native| native.node_types != 0 && native.parameters.len() == given + 1)
        {
            (unknown, Some(format!("it is a method of nodes: write `this.{name}(…)`")))
        } else if !taken.is_empty() {
            (
                wrong_argument_count(name, taken, given),
                natives.first().map(|native| format!("write `{}`", native.signature())),
            )
        } else if !natives.is_empty() {
            (unknown, Some(format!("it is a method of nodes: write `this.{name}(…)`")))
        } else if self.scopes.find(name).is_some() {
            (unknown, Some(format!("a closure is called with `{name}.call(…)`")))
        } else if let Some(help) = match name.as_str() {
            "sleep" => Some("write `await seconds;`"),
            "timestamp" => Some("game time is `time.seconds`"),
            "eval" => Some("a script cannot run text; `node.get(name)` and `Fn(name)` look up a name"),
            _ => None,
        } {
            (unknown, Some(help.to_owned()))
        } else if name == "tunable" {
            (
                "`tunable` is out of place here".to_owned(),
                Some("write `export let speed = tunable(220.0, 0, 1000);`".to_owned()),
            )
        } else if let Some((module, _)) = self
            .imports
            .iter()
            .find(|(_, unit)| unit.as_ref().is_some_and(|unit| unit.overloads(name).next().is_some()))
        {
            (unknown, Some(format!("it is a module's: write `{module}::{name}(…)`")))
        } else {
            (unknown, self.suggest_function(name))
        };
        self.error(position, cause, help)
    }

    /// A method is suggested with what it is written after.
    fn suggest_function(&self, name: &str) -> Option<String> {
        let natives = |name| self.api.named(name, Role::Function);
        let is_available = |name: &&str| {
            self.in_test
                || self.api.named(name, Role::Function).all(|it| it.availability != Availability::Tests)
        };
        let own = self.named.iter().map(|definition| super::name_of(definition));
        let inherited =
            self.base.iter().flat_map(|base| base.named_functions()).map(|(_, it)| it.name.as_str());
        let mut names: Vec<&str> = own.chain(inherited).collect();
        names.extend(self.api.function_names().filter(is_available));
        let help = did_you_mean(name, &names)?;
        let method = nearest(name, &names)
            .filter(|&&right| {
                !self.function_indices.contains_key(right)
                    && (self.api.library_arities(right).is_empty()
                        || our_names(name).any(|ours| ours == right))
            })
            .filter(|right| natives(right).all(|native| !native.owner.is_empty()))
            .and_then(|right| natives(right).next());
        Some(method.map_or_else(
            || help.clone(),
            |native| {
                let owner = if native.node_types == 0 { &native.owner } else { "this" };
                help.replace(&format!("`{}`?", native.name), &format!("`{owner}.{}`?", native.name))
            },
        ))
    }
}

/// `last`, after whatever was hoisted out of it.
pub(super) fn after(mut first: Vec<Expr>, last: Expr) -> Expr {
    if first.is_empty() {
        return last;
    }
    let position = last.position;
    first.push(last);
    Expr { kind: ExprKind::Block(first), position }
}
