//! Type inference and checks for operators, calls, assignments and closures.

use std::rc::Rc;

use hotfoot_game::unknown::{cannot_await, listener_as_step};
use hotfoot_script::ir::{BinaryOp, Expr, ExprKind, Link, Op, Operation, UnaryOp};
use hotfoot_script::{Kind, Kinds, RANGE_HELP, Text, Value};

use super::mutability::local_of;
use super::pass::Pass;
use super::pitfalls::parameters_with_item;
use super::script::{Checker, FunctionScope};
use super::uses::item_origin;
use crate::infer::inferred_type::{InferredType, TypeDetail};

impl Checker<'_> {
    /// Infers an argument of a function that runs closures on the caller's node. Any other closure may end up in a map
    /// or an array method, which bind its `this` to something else.
    fn callback(&mut self, expr: &Expr, frame: &mut FunctionScope) -> InferredType {
        let inferred = match expr.operation().map(|operation| (&operation.site.op, &operation.operands)) {
            Some((Op::Closure(link), captured)) => self.closure(link, captured, ClosureBinding::Node, frame),
            Some((Op::Array, steps)) => array(steps.iter().map(|step| self.callback(step, frame))),
            _ => return self.expr(expr, frame),
        };
        inferred.at(expr.position)
    }

    fn closure(
        &mut self,
        link: &Link,
        captured: &[Expr],
        binding: ClosureBinding,
        around: &mut FunctionScope,
    ) -> InferredType {
        let (function, mut frame) =
            (&self.unit.functions[link.index], FunctionScope::new(self.unit, link.index));
        for (inner, outer) in function.captures.iter().zip(captured) {
            // The closure may run at any time, so possibly after the variable is assigned.
            frame.locals[inner.0] = self.expr(outer, around).unless_unset();
            if let Some(outer) = local_of(outer) {
                frame.variables[inner.0] = around.variables[outer.0];
                around.locals[outer.0] = around.locals[outer.0].clone().unless_unset();
            }
        }
        match (binding, function.this, &*function.parameters) {
            (ClosureBinding::Node, Some(this), _) => {
                let node = InferredType::node(self.resolver.this());
                self.declare(&mut frame, this, node);
            }
            (ClosureBinding::Item(item), _, [first, ..]) => self.declare(&mut frame, *first, item),
            _ => {}
        }
        self.body(link.index, &mut frame);
        InferredType::with(Kind::Closure, TypeDetail::Closure(link.index))
    }

    pub fn operation(&mut self, operation: &Operation, frame: &mut FunctionScope) -> InferredType {
        let (op, position) = (&operation.site.op, operation.site.position);
        let takes_callbacks = match op {
            Op::Closure(link) => return self.closure(link, &operation.operands, ClosureBinding::None, frame),
            Op::Call(callee) | Op::Method(_, callee) => self.takes_callbacks(callee),
            Op::Await => true,
            _ => false,
        };
        let visit = if takes_callbacks { Self::callback } else { Self::expr };
        let indices =
            if let Op::Method(path, _) = op { path.index_count() } else { operation.operands.len() };
        let (first, arguments) = operation.operands.split_at(indices);
        let mut operands: Vec<_> = first.iter().map(|operand| visit(self, operand, frame)).collect();
        let root = operation.root.as_ref().map_or_else(InferredType::any, |root| self.expr(root, frame));
        let local = operation.root.as_ref().and_then(local_of);
        if self.pass == Pass::Likely && local.is_some() && op.changes_root() {
            self.record_copy_write(operation, &root);
        }
        let variable = local.map(|local| frame.variables[local.0]);
        match op {
            Op::Unary(UnaryOp::Not) => InferredType::of(Kind::Bool.only()),
            Op::Unary(_) if operands[0].kinds.is_within(Kinds::NUMBER.with(Kind::Vector)) => {
                InferredType::of(operands[0].kinds)
            }
            Op::Binary(op @ (BinaryOp::Range | BinaryOp::RangeInclusive)) => {
                if operands.iter().any(|end| end.kinds == Kind::Float.only()) {
                    self.error(
                        position,
                        format!("one side of `{}` is a float", op.symbol()),
                        RANGE_HELP.to_owned(),
                    );
                }
                let detail = TypeDetail::Items(Rc::new(InferredType::of(Kind::Int.only())));
                InferredType { detail, ..InferredType::any() }
            }
            Op::Binary(op) => self.operator(*op, &operation.operands, &operands, position),
            Op::Array => array(operands.into_iter()),
            Op::Map(keys) => {
                InferredType::with(Kind::Map, TypeDetail::Parts(keys.iter().cloned().zip(operands).collect()))
            }
            Op::Interpolate => InferredType::of(Kind::Text.only()),
            Op::Await => {
                let awaitable = Kinds::NUMBER.with(Kind::Handle).with(Kind::Closure).with(Kind::Unit);
                match operands[0].detail {
                    TypeDetail::Listener => self.fail(position, listener_as_step()),
                    _ if !operands[0].kinds.meets(awaitable) => {
                        self.fail(position, cannot_await(operands[0].type_name()))
                    }
                    _ => {}
                }
                InferredType::any()
            }
            Op::FunctionNamed { unit, .. } => {
                let is_library = |name: &str| self.vm.api().function_names().any(|function| function == name);
                if let (Some(Value::Text(name)), Some(unit)) = (operands[0].value(), unit.upgrade())
                    && unit.overloads(name).next().is_none()
                    && !is_library(name)
                {
                    self.callback_name(&operands[0], false);
                }
                InferredType::of(Kind::Closure.only())
            }
            Op::GlobalNode(name) => InferredType::node(self.resolver.global(name)),
            Op::Read(path) => self.read(root, &path.steps, &operands),
            Op::Assign(path, op) => {
                self.record_write(operation, variable, operands.first());
                local.inspect(|local| frame.locals[local.0] = frame.locals[local.0].clone().unless_unset());
                self.assign(root, &path.steps, op.is_none(), &operands[0]);
                InferredType::any()
            }
            Op::CallScript(link) if std::ptr::eq(link.unit.as_ptr(), &**self.unit) => {
                self.call_own(link.index, &operands)
            }
            Op::CallScript(link) => {
                self.call_into_module(link, position);
                link.function()
                    .and_then(|function| {
                        self.follow_call(function.unit.path(), &function.name, &operands, position)
                    })
                    .unwrap_or_else(InferredType::any)
            }
            Op::Call(callee) => self.call(callee, &operands, position),
            Op::Method(path, callee) => {
                operands = vec![self.read(root, &path.steps, &operands)];
                let gives_items = callee.in_library && parameters_with_item(&callee.name) == Some(1);
                for argument in arguments {
                    let inferred = match argument.operation().map(|it| (&it.site.op, &it.operands)) {
                        Some((Op::Closure(link), captured))
                            if gives_items && let Some(root) = &operation.root =>
                        {
                            self.copies.over_items.insert(link.index, item_origin(root, &path.steps));
                            let is_array = operands[0].kind() == Some(Kind::Array);
                            let item = if is_array {
                                self.element_type(operands[0].item())
                            } else {
                                InferredType::any()
                            };
                            self.closure(link, captured, ClosureBinding::Item(item), frame)
                                .at(argument.position)
                        }
                        _ => visit(self, argument, frame),
                    };
                    operands.push(inferred);
                }
                self.record_write(operation, variable, operands[1..].last());
                let result = self.call(callee, &operands, position);
                let is_on_this = path.steps.is_empty()
                    && operation.root.as_ref().is_some_and(|root| matches!(root.kind, ExprKind::This));
                match self
                    .unit
                    .function(&callee.name, arguments.len())
                    .filter(|_| is_on_this && callee.is_method)
                {
                    Some(own) if !self.resolver.is_imported() => self.call_own(own, &operands[1..]),
                    _ => result,
                }
            }
            _ => InferredType::any(),
        }
    }
}

/// What a closure's caller binds for it.
enum ClosureBinding {
    None,
    /// The script's node, as `this`.
    Node,
    /// An array's item, as the first argument.
    Item(InferredType),
}

fn array(items: impl Iterator<Item = InferredType>) -> InferredType {
    InferredType::with(Kind::Array, TypeDetail::Parts(items.map(|item| (Text::new(), item)).collect()))
}
