//! Runs a rewritten function on Rhai's interpreter, as a tree of Rhai's own with hooks into [`operate`].

use rhai::{
    ASTFlags, BinaryExpr, Dynamic, EvalAltResult, EvalContext, Expression, FlowControl, FnCallExpr, Ident,
    ImmutableString, Namespace, OpAssignment, Position, Stmt, StmtBlock,
};

use crate::error::{at, not_constant};
use crate::ir::{BinaryOp, Expr, ExprKind, LocalId, Loop, LoopHead, Op, Operation, Try};
use crate::operate::{catch, operate};
use crate::unit::{Function, Interpreted};
use crate::vm::embedded::hook;
use crate::{Result, Slot, Value, Vm};

/// Takes the inputs, but gives a closure's `this` back.
pub(crate) fn run(vm: &Vm, function: &Function, inputs: &[Slot]) -> Result<Value> {
    vm.check_native_stack()?;
    let body = function.interpreted.get_or_init(|| {
        let names = (0..function.locals.len()).map(|index| format!("v{index}").into()).collect();
        let builder = Builder { vm, function, names };
        Interpreted { tree: builder.expr(&function.body), names: builder.names }
    });
    let result = vm.with_rhai(None, |rhai| {
        for (local, input) in function.inputs().zip(inputs) {
            rhai.scope_mut().push_dynamic(body.names[local.0].clone(), input.take().into_dynamic());
        }
        let result = rhai.eval_expression_tree(&(&body.tree).into());
        if let Some(this) = function.this.and_then(|this| rhai.scope_mut().get_mut(&body.names[this.0])) {
            inputs[0].set(this.take().into());
        }
        result
    });
    result.map(Value::from).or_else(|error| match *error {
        EvalAltResult::Return(value, _) => Ok(value.into()),
        _ => Err(error),
    })
}

struct Builder<'a> {
    vm: &'a Vm,
    function: &'a Function,
    names: Vec<ImmutableString>,
}

impl Builder<'_> {
    fn expr(&self, expr: &Expr) -> rhai::Expr {
        let position = expr.position;
        let all = |all: &[Expr]| Box::new(all.iter().map(|expr| self.expr(expr)).collect());
        match &expr.kind {
            ExprKind::Literal(value) => rhai::Expr::from_dynamic(value.clone().into_dynamic(), position),
            ExprKind::Constant(constant) => {
                let constant = constant.clone();
                hook(position, [], move |_, _, _| {
                    constant_value(&constant, position).map(Value::into_dynamic)
                })
            }
            ExprKind::Local(id) if self.function.locals[id.0].is_cell() => {
                hook(position, [self.variable(*id, position)], |_, rhai, inputs| {
                    match evaluate(rhai, &inputs[0])? {
                        Value::Cell(cell) => Ok(cell.get().into_dynamic()),
                        value => Ok(value.into_dynamic()),
                    }
                })
            }
            ExprKind::Local(id) => self.variable(*id, position),
            ExprKind::This => hook(position, [], move |vm, _, _| match vm.is_computing_constant() {
                true => Err(at(not_constant("this"), position)),
                false => Ok(Value::Node(vm.current_node()).into_dynamic()),
            }),
            ExprKind::And(tests) => rhai::Expr::And(all(tests), position),
            ExprKind::Or(tests) => rhai::Expr::Or(all(tests), position),
            ExprKind::Coalesce(choices) => rhai::Expr::Coalesce(all(choices), position),
            ExprKind::Try(attempt) => self.attempt(attempt, position),
            ExprKind::Operation(operation) => self.operation(operation, position),
            _ => rhai::Expr::Stmt(Box::new(self.block(expr))),
        }
    }

    fn block(&self, expr: &Expr) -> StmtBlock {
        let statements = match &expr.kind {
            ExprKind::Block(statements) => statements,
            _ => std::slice::from_ref(expr),
        };
        StmtBlock::new(
            statements.iter().map(|statement| self.statement(statement)),
            expr.position,
            Position::NONE,
        )
    }

    fn statement(&self, expr: &Expr) -> Stmt {
        let position = expr.position;
        match &expr.kind {
            ExprKind::Block(_) => Stmt::Block(Box::new(self.block(expr))),
            ExprKind::Let(id, value) => {
                let mut value = self.expr(value);
                if self.function.locals[id.0].is_cell() {
                    value = hook(position, [value], |vm, rhai, inputs| {
                        Ok(vm.new_cell(evaluate(rhai, &inputs[0])?).into_dynamic())
                    });
                }
                Stmt::Var(Box::new((self.ident(*id), value, None)), ASTFlags::NONE, position)
            }
            ExprKind::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                let flow = FlowControl {
                    expr: self.expr(condition),
                    body: self.block(then),
                    branch: self.block(otherwise),
                };
                Stmt::If(Box::new(flow), position)
            }
            ExprKind::Loop(repeat) => self.repeat(repeat, position),
            ExprKind::Break(value) => {
                Stmt::BreakLoop(Some(Box::new(self.expr(value))), ASTFlags::BREAK, position)
            }
            ExprKind::Continue => Stmt::BreakLoop(None, ASTFlags::NONE, position),
            ExprKind::Return(value) => {
                Stmt::Return(Some(Box::new(self.expr(value))), ASTFlags::NONE, position)
            }
            _ => Stmt::Expr(Box::new(self.expr(expr))),
        }
    }

    fn repeat(&self, repeat: &Loop, position: Position) -> Stmt {
        let watch = hook(position, [], move |vm, _, _| match vm.watchdog.has_barked() {
            true => Err(at(vm.watchdog.refusal(), position)),
            false => Ok(Dynamic::UNIT),
        });
        let mut body = self.block(&repeat.body);
        body.statements_mut().insert(0, Stmt::Expr(Box::new(watch)));
        let flow = |expr| FlowControl { expr, body, branch: StmtBlock::NONE };
        match &repeat.head {
            LoopHead::While(condition) => Stmt::While(Box::new(flow(self.expr(condition))), position),
            LoopHead::Do { condition, until } => {
                let flags = if *until { ASTFlags::NEGATED } else { ASTFlags::NONE };
                Stmt::Do(Box::new(flow(self.expr(condition))), flags, position)
            }
            LoopHead::For { item, counter, items, start } => {
                let items = placed(self.statement(items), *start);
                Stmt::For(
                    Box::new((self.ident(*item), counter.map(|counter| self.ident(counter)), flow(items))),
                    position,
                )
            }
        }
    }

    fn attempt(&self, attempt: &Try, position: Position) -> rhai::Expr {
        let name = self.names[attempt.caught.0].clone();
        hook(position, [self.expr(&attempt.body), self.expr(&attempt.handler)], move |vm, rhai, inputs| {
            rhai.eval_expression_tree(&inputs[0]).or_else(|error| {
                let length = rhai.scope().len();
                rhai.scope_mut().push_dynamic(name.clone(), catch(vm, error)?.into_dynamic());
                let result = rhai.eval_expression_tree(&inputs[1]);
                rhai.scope_mut().rewind(length);
                result
            })
        })
    }

    fn operation(&self, Operation { site, operands, root }: &Operation, position: Position) -> rhai::Expr {
        let operand = |operand: &Expr| match (&site.op, &operand.kind) {
            (Op::Closure(_), ExprKind::Local(id)) => self.variable(*id, position),
            _ => self.expr(operand),
        };
        let mut inputs: Vec<_> = operands.iter().map(operand).collect();
        let local = match root.as_ref().map(|root| &root.kind) {
            Some(ExprKind::Local(id)) => Some(*id),
            _ => None,
        };
        let symbol = match (&site.op, local) {
            (Op::Unary(op), _) => Some(op.symbol()),
            // Sums are held to the limits on size, powers go through `libm`, and Rhai would order anything.
            (Op::Binary(op), _) if !matches!(op, BinaryOp::Add | BinaryOp::Power) && !op.is_ordering() => {
                Some(op.symbol())
            }
            (Op::Assign(path, None), Some(id))
                if path.steps.is_empty() && !self.function.locals[id.0].is_cell() =>
            {
                let sides = BinaryExpr { lhs: self.variable(id, position), rhs: inputs.remove(0) };
                return placed(
                    Stmt::Assignment(Box::new((OpAssignment::new_assignment(position), sides))),
                    position,
                );
            }
            _ => None,
        };
        if let Some(operator) = symbol.and_then(|symbol| self.vm.api().library.operator(symbol, inputs.len()))
        {
            let call = FnCallExpr { args: inputs.into_iter().collect(), ..operator.clone() }
                .into_fn_call_expr(site.position);
            return if position == site.position {
                call
            } else {
                placed(Stmt::Expr(Box::new(call)), position)
            };
        }

        // A constant is not handed to Rhai, which would copy it.
        let constant =
            root.clone().filter(|root| matches!(root.kind, ExprKind::Constant(_) | ExprKind::Literal(_)));
        inputs.extend(
            root.iter().filter(|_| local.is_none() && constant.is_none()).map(|root| self.expr(root)),
        );
        let (site, count, name) = (site.clone(), operands.len(), local.map(|id| self.names[id.0].clone()));
        hook(position, inputs, move |vm, rhai, inputs| {
            let mut slots = inputs
                .iter()
                .map(|input| evaluate(rhai, input).map(Slot::new))
                .collect::<Result<Vec<_>>>()?;
            let mut variable = name.as_ref().and_then(|name| rhai.scope_mut().get_mut(name));
            let root = match (&mut variable, &constant) {
                (Some(variable), _) => Slot::new(variable.take().into()),
                (_, Some(Expr { kind: ExprKind::Constant(constant), position })) => {
                    Slot::new(constant_value(constant, *position)?)
                }
                (_, Some(literal)) => Slot::new(literal.known_value().cloned().unwrap_or_default()),
                _ => slots.drain(count..).next().unwrap_or_default(),
            };
            let result = operate(vm, &site, &root, &slots).map(Value::into_dynamic);
            drop(slots);
            if let Some(variable) = variable {
                *variable = root.take().into_dynamic();
            }
            result.map_err(|error| vm.fault.at(error, site.position))
        })
    }

    fn ident(&self, id: LocalId) -> Ident {
        Ident { name: self.names[id.0].clone(), pos: Position::NONE }
    }

    fn variable(&self, id: LocalId, position: Position) -> rhai::Expr {
        rhai::Expr::Variable(Box::new((None, self.names[id.0].clone(), Namespace::NONE, 0)), None, position)
    }
}

fn constant_value(constant: &crate::ir::Constant, position: Position) -> Result<Value> {
    let too_early = || {
        at(format!("`{}` is used before it has its value\nmove it higher up", constant.name).into(), position)
    };
    constant.value.get().cloned().ok_or_else(too_early)
}

/// The statement as an expression that errors about its value name by that position.
fn placed(statement: Stmt, position: Position) -> rhai::Expr {
    rhai::Expr::Stmt(Box::new(StmtBlock::new([statement], position, Position::NONE)))
}

fn evaluate(rhai: &mut EvalContext, input: &Expression) -> Result<Value> {
    rhai.eval_expression_tree(input).map(Value::from)
}
