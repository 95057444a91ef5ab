//! Statements.

use rhai::{ASTFlags, FlowControl, Ident, Position, Stmt, StmtBlock, SwitchCasesCollection};

use super::calls::after;
use super::desugar::{Bound, NamedCase};
use super::{Rewriter, literal, operation};
use crate::Kind;
use crate::Value;
use crate::ir::UnaryOp;
use crate::ir::{BinaryOp, Cases, Expr, ExprKind, LocalId, Loop, LoopHead, Op, Path, Try};

/// Tests of a `switch` that nest as `else if`. Walking and dropping the tree recurses, so more are laid flat.
const ARMS_IN_A_ROW: usize = 32;

impl<'a> Rewriter<'a> {
    pub(super) fn block(&mut self, block: &'a StmtBlock) -> Expr {
        let statements =
            self.scoped(|this| block.iter().map(|statement| this.statement(statement)).collect());
        Expr { kind: ExprKind::Block(statements), position: block.position() }
    }

    fn statement(&mut self, statement: &'a Stmt) -> Expr {
        let position = statement.position();
        let kind = match statement {
            Stmt::Noop(_) => ExprKind::Literal(Value::Unit),
            Stmt::Expr(expr) => return self.expr(expr),
            Stmt::Block(block) => return self.block(block),
            Stmt::FnCall(call, _) => return self.call_or_operator(call, position),
            Stmt::Assignment(assignment) => return self.assignment(&assignment.0, &assignment.1),
            Stmt::Var(declaration, flags, _) => {
                let (name, value, _) = &**declaration;
                if name.name == "this" {
                    return self.error(name.pos, "`this` is always the node", None);
                }
                let value = Box::new(self.labelled(&name.name, value));
                let changes_this = self.changes_this(&value);
                let id = self.scopes.declare(&name.name, flags.contains(ASTFlags::CONSTANT));
                self.scopes.local(id).usage.changes_this.set(changes_this);
                ExprKind::Let(id, value)
            }
            Stmt::If(flow, _) => ExprKind::If(Box::new([
                self.expr(&flow.expr),
                self.block(&flow.body),
                self.block(&flow.branch),
            ])),
            Stmt::While(flow, _) => repeat(LoopHead::While(self.expr(&flow.expr)), self.block(&flow.body)),
            Stmt::Do(flow, flags, _) => {
                let body = self.block(&flow.body);
                repeat(
                    LoopHead::Do {
                        condition: self.expr(&flow.expr),
                        until: flags.contains(ASTFlags::NEGATED),
                    },
                    body,
                )
            }
            Stmt::For(parts, _) => return self.for_loop(&parts.0, parts.1.as_ref(), &parts.2, position),
            Stmt::Switch(parts, _) => return self.switch(&parts.0, &parts.1, position),
            Stmt::TryCatch(flow, _) => self.try_catch(flow, position),
            Stmt::BreakLoop(value, flags, _) if flags.contains(ASTFlags::BREAK) => {
                ExprKind::Break(Box::new(self.optional(value.as_deref(), position)))
            }
            Stmt::BreakLoop(..) => ExprKind::Continue,
            Stmt::Return(value, flags, _) if flags.contains(ASTFlags::BREAK) => {
                let mut operands = vec![self.optional(value.as_deref(), position)];
                operands.extend(self.scopes.caught().last().map(|&caught| local(caught, position)));
                return operation(Op::Throw, position, operands, None);
            }
            Stmt::Return(value, ..) => ExprKind::Return(Box::new(self.optional(value.as_deref(), position))),
            _ => return self.error(position, "this belongs at the top level of the file", None),
        };
        Expr { kind, position }
    }

    fn optional(&mut self, expr: Option<&'a rhai::Expr>, position: Position) -> Expr {
        expr.map_or_else(|| literal(Value::Unit, position), |expr| self.expr(expr))
    }

    fn for_loop(
        &mut self,
        item: &Ident,
        counter: Option<&Ident>,
        flow: &'a FlowControl,
        position: Position,
    ) -> Expr {
        let items = self.expr(&flow.expr);
        let (mut counter, mut item, body) = self.scoped(|this| {
            let counter = counter.map(|counter| this.scopes.declare(&counter.name, false));
            (counter, this.scopes.declare(&item.name, false), this.block(&flow.body))
        });

        // As in Rhai, closures made in different passes share one variable.
        let (mut cells, mut fills) = (Vec::new(), Vec::new());
        for variable in counter.iter_mut().chain([&mut item]) {
            let usage = &self.scopes.local(*variable).usage;
            if usage.captured.get() {
                usage.changed.set(true);
                let cell = std::mem::replace(variable, self.scopes.hidden());
                cells.push(Expr {
                    kind: ExprKind::Let(cell, Box::new(literal(Value::Unit, position))),
                    position,
                });
                let assign = Op::Assign(Path { steps: Vec::new(), constant: None }, None);
                fills.push(operation(
                    assign,
                    position,
                    vec![local(*variable, position)],
                    Some(local(cell, position)),
                ));
            }
        }
        let head = LoopHead::For { item, counter, items, start: flow.expr.start_position() };
        after(cells, Expr { kind: repeat(head, after(fills, body)), position })
    }

    fn try_catch(&mut self, flow: &'a FlowControl, position: Position) -> ExprKind {
        let body = self.block(&flow.body);
        let caught = self.scopes.hidden();
        let handler = self.scoped(|this| {
            let mut statements = Vec::new();
            if let rhai::Expr::Variable(variable, ..) = &flow.expr {
                let described = operation(Op::Describe, position, vec![local(caught, position)], None);
                let id = this.scopes.declare(&variable.1, false);
                statements.push(Expr { kind: ExprKind::Let(id, Box::new(described)), position });
            }
            this.scopes.caught().push(caught);
            statements.push(this.block(&flow.branch));
            this.scopes.caught().pop();
            after(statements, literal(Value::Unit, position))
        });
        ExprKind::Try(Box::new(Try { body, caught, handler }))
    }

    /// Whether the subject equals the constant, or is a number in the range.
    fn named_case(&mut self, NamedCase { position, start, end }: &NamedCase, subject: LocalId) -> Expr {
        let position = *position;
        let mut compare = |op, bound| {
            operation(
                Op::Binary(op),
                position,
                vec![local(subject, position), self.bound(bound, position)],
                None,
            )
        };
        let Some((end, is_included)) = end else { return compare(BinaryOp::Equal, start) };
        let has_kind = |kind| operation(Op::Is(kind), position, vec![local(subject, position)], None);
        let is_number = Expr { kind: ExprKind::Or([Kind::Int, Kind::Float].map(has_kind).into()), position };
        let below = if *is_included { BinaryOp::LessOrEqual } else { BinaryOp::Less };
        Expr {
            kind: ExprKind::And(vec![
                is_number,
                compare(BinaryOp::GreaterOrEqual, start),
                compare(below, end),
            ]),
            position,
        }
    }

    fn bound(&mut self, bound: &Bound, position: Position) -> Expr {
        let (path, is_negated) = match bound {
            Bound::Int(int) => return literal(Value::Int(*int), position),
            Bound::Float(float) => return literal(Value::Float(*float), position),
            Bound::Name { path, is_negated } => (path, *is_negated),
        };
        let (mut module, name) = (rhai::Namespace::NONE, &path[path.len() - 1]);
        module
            .path
            .extend(path[..path.len() - 1].iter().map(|name| Ident { name: name.into(), pos: position }));
        let reported = self.problems.len();
        let named = self.name(&name.into(), &module, position);
        if named.constant.is_none() && self.problems.len() == reported {
            let cause = format!("a case is a literal or a constant, and `{name}` is a variable");
            return self.error(position, cause, "compare it in an `if`".to_owned());
        }
        if is_negated {
            operation(Op::Unary(UnaryOp::Negate), position, vec![named.expr], None)
        } else {
            named.expr
        }
    }

    /// Rhai tries the arms whose literals match, then those whose ranges do, then the default.
    fn switch(
        &mut self,
        value: &'a rhai::Expr,
        switch: &'a SwitchCasesCollection,
        position: Position,
    ) -> Expr {
        let int = |int: usize| literal(Value::Int(int as i64), position);
        let compare = |op, id, number| {
            operation(Op::Binary(op), position, vec![local(id, position), int(number)], None)
        };
        let declare = |id, value| Expr { kind: ExprKind::Let(id, Box::new(value)), position };
        let [subject, group, chosen] = [(); 3].map(|()| self.scopes.hidden());
        let mut literals = switch.clone();
        let mut named: Vec<_> =
            literals.cases.extract_if(|hash, _| self.named_cases.contains_key(hash)).collect();
        named.sort_unstable_by_key(|(hash, _)| self.named_cases[hash].position);
        let (cases, groups) = Cases::new(&literals);
        let case = operation(Op::Case(cases), position, vec![local(subject, position)], None);
        let mut first = vec![declare(subject, self.expr(value)), declare(group, case)];

        let mut by_arm = vec![Vec::new(); switch.expressions.len()];
        for (number, arms) in groups.iter().enumerate() {
            arms.iter().for_each(|&arm| by_arm[arm].push(compare(BinaryOp::Equal, group, number)));
        }
        for (hash, arms) in named {
            let test = self.named_case(&self.named_cases[&hash].clone(), subject);
            arms.blocks.iter().for_each(|&arm| by_arm[arm].push(test.clone()));
        }
        let by_literal = by_arm.into_iter().enumerate().filter(|(_, tests)| !tests.is_empty());
        let by_literal = by_literal.map(|(arm, tests)| (arm, Expr { kind: ExprKind::Or(tests), position }));
        let by_range = switch.ranges.iter().map(|range| {
            (
                range.index(),
                operation(Op::InRange(range.clone()), position, vec![local(subject, position)], None),
            )
        });
        let mut tests = Vec::new();
        for (arm, test) in by_literal.chain(by_range) {
            let guard = self.expr(&switch.expressions[arm].lhs);
            let unguarded = matches!(guard.kind, ExprKind::Literal(Value::Bool(true)));
            tests.push((
                arm,
                if unguarded { test } else { Expr { kind: ExprKind::And(vec![test, guard]), position } },
            ));
        }
        // An arm may have several tests. Choosing its number first keeps one copy of its body.
        let is_numbered = !switch.ranges.is_empty() || tests.len() > ARMS_IN_A_ROW;
        if is_numbered {
            let mut numbers = tests.drain(..).map(|(arm, test)| (test, int(arm))).peekable();
            let mut rows = Vec::new();
            while rows.is_empty() || numbers.peek().is_some() {
                let row = numbers.by_ref().take(ARMS_IN_A_ROW).collect();
                let otherwise = match numbers.peek() {
                    Some(_) => literal(Value::Unit, position),
                    None => int(switch.expressions.len()),
                };
                rows.push(first_that_holds(row, otherwise));
            }
            first.push(declare(chosen, Expr { kind: ExprKind::Coalesce(rows), position }));
        }
        let default = self.optional(switch.def_case.map(|arm| &switch.expressions[arm].rhs), position);
        let mut body = |arm: usize| self.expr(&switch.expressions[arm].rhs);
        let choice = if is_numbered {
            let arms = (0..switch.expressions.len()).filter(|&arm| Some(arm) != switch.def_case);
            let mut arms: Vec<_> = arms.map(|arm| (arm, body(arm))).collect();
            arms.push((switch.expressions.len(), default));
            by_number(arms, &|arm| compare(BinaryOp::Less, chosen, arm))
        } else {
            first_that_holds(tests.into_iter().map(|(arm, test)| (test, body(arm))).collect(), default)
        };
        Expr { position, ..after(first, choice) }
    }
}

/// Finds one of the arms, which are in order and at least one, by halving them.
fn by_number(mut arms: Vec<(usize, Expr)>, is_below: &impl Fn(usize) -> Expr) -> Expr {
    if arms.len() == 1 {
        return arms.remove(0).1;
    }
    let upper = arms.split_off(arms.len() / 2);
    let test = is_below(upper[0].0);
    first_that_holds(vec![(test, by_number(arms, is_below))], by_number(upper, is_below))
}

fn first_that_holds(arms: Vec<(Expr, Expr)>, default: Expr) -> Expr {
    arms.into_iter().rfold(default, |otherwise, (test, then)| Expr {
        position: test.position,
        kind: ExprKind::If(Box::new([test, then, otherwise])),
    })
}

fn local(id: LocalId, position: Position) -> Expr {
    Expr { kind: ExprKind::Local(id), position }
}

fn repeat(head: LoopHead, body: Expr) -> ExprKind {
    ExprKind::Loop(Box::new(Loop { head, body }))
}
