//! Branches, loops and `try`.

use rhai::Position;

use super::{LoopExits, Lowering, UNIT};
use crate::Value;
use crate::bytecode::Holder;
use crate::bytecode::{Handler, Instruction, Label, Operand, Register};
use crate::ir::{self, BinaryOp, Builtin, Expr, ExprKind, Loop, LoopHead, Op, Try};

impl Lowering<'_> {
    /// Each branch returns by itself, so that values of different kinds need not meet in one register.
    pub(super) fn returning(&mut self, expr: &Expr) {
        self.scoped(|this| match &expr.kind {
            ExprKind::Block(all) if let [first @ .., last] = &all[..] => {
                first.iter().for_each(|statement| this.expr(statement, None));
                this.returning(last);
            }
            ExprKind::If(parts) => {
                let otherwise = this.label();
                this.branch(&parts[0], false, otherwise);
                this.returning(&parts[1]);
                this.place(otherwise);
                this.returning(&parts[2]);
            }
            _ => {
                let result = this.operand(expr);
                // It cannot fail, so what only a `catch` needs is cleared before it.
                let handler = this.handler.take().inspect(|_| this.start_block());
                this.emit(Instruction::Return(result), expr.position);
                this.handler = handler;
                this.start_block();
            }
        });
    }

    pub(super) fn choose(&mut self, condition: &Expr, to: Option<Register>, then: &Expr, otherwise: &Expr) {
        let [other, after] = [self.label(), self.label()];
        self.branch(condition, false, other);
        self.expr(then, to);
        if to.is_some() || !matches!(&otherwise.kind, ExprKind::Block(all) if all.is_empty()) {
            self.emit(Instruction::Jump(after), condition.position);
        }
        self.place(other);
        self.expr(otherwise, to);
        self.place(after);
    }

    /// Jumps if the condition is `when`.
    fn branch(&mut self, condition: &Expr, when: bool, target: Label) {
        self.scoped(|this| match (&condition.kind, condition.operation()) {
            (ExprKind::And(all) | ExprKind::Or(all), _) if let [first @ .., last] = &all[..] => {
                let (decides, after) = (matches!(condition.kind, ExprKind::Or(_)), this.label());
                first.iter().for_each(|test| {
                    this.branch(test, decides, if decides == when { target } else { after })
                });
                this.branch(last, when, target);
                this.place(after);
            }
            (_, Some(ir::Operation { site, operands, .. }))
                if let Op::Binary(op) = site.op
                    && op.is_comparison() =>
            {
                let operands = this.operands(operands, None);
                this.emit(
                    Instruction::Compare { op, operands: [operands[0], operands[1]], when, target },
                    site.position,
                );
            }
            (_, Some(ir::Operation { site, operands, .. }))
                if let (&Op::Is(kind), false) = (&site.op, when) =>
            {
                let test = this.operand(&operands[0]);
                this.emit(Instruction::Expect { kind, test, target }, site.position);
            }
            (&ExprKind::Literal(Value::Bool(known)), _) => {
                (known == when).then(|| this.emit(Instruction::Jump(target), condition.position));
            }
            _ => {
                let test = this.operand(condition);
                this.emit(Instruction::Branch { test, when, target }, condition.position);
            }
        });
    }

    pub(super) fn repeat(&mut self, repeat: &Loop, result: Option<Register>, position: Position) {
        let [head, next, done, after] = [(); 4].map(|()| self.label());
        let iteration = match &repeat.head {
            LoopHead::For { item, items, counter, start } => {
                let state = self.iterate(items, counter.is_some(), *start);
                self.note_iteration(state, *item);
                Some(state)
            }
            _ => None,
        };
        let index = self.loop_count;
        self.loop_count += 1;
        self.place(head);
        match (&repeat.head, iteration) {
            (LoopHead::While(Expr { kind: ExprKind::Literal(Value::Unit), .. }), _) => {}
            (LoopHead::While(condition), _) => self.branch(condition, false, done),
            (&LoopHead::For { item, counter, start, .. }, Some(state)) => {
                let home = self.declare(item);
                self.emit(Instruction::Next { state, item: home, done }, start);
                self.note_variable(item, None);
                if let Some(counter) = counter {
                    let (home, one) = (self.declare(counter), self.constant(Value::Int(1)));
                    self.set(Some(home), Operand::Copy(state + 3), position);
                    self.note_variable(counter, None);
                    self.emit(
                        Instruction::Apply { op: BinaryOp::Add, variable: state + 3, operand: one },
                        position,
                    );
                }
            }
            _ => {}
        }
        self.loops.push(LoopExits { next, after, result });
        self.expr(&repeat.body, None);
        self.loops.pop();
        if let LoopHead::Do { condition, until } = &repeat.head {
            self.branch(condition, *until, done);
        }
        self.place(next);
        self.emit(Instruction::Repeat { index, head }, position);
        self.place(done);
        self.set(result, UNIT, position);
        self.place(after);
    }

    /// Gives the first register of the iteration's state. A count follows those three.
    fn iterate(&mut self, items: &Expr, is_counted: bool, position: Position) -> Register {
        let [state, ..] = [(); 3].map(|()| self.temporary());
        let (count, zero) = (is_counted.then(|| self.temporary()), self.constant(Value::Int(0)));
        let range = items.operation().filter(|operation| match &operation.site.op {
            Op::Binary(op) => matches!(op, BinaryOp::Range | BinaryOp::RangeInclusive),
            Op::Call(callee) => callee.builtin == Some(Builtin::Range),
            Op::Method(path, callee) => {
                callee.builtin == Some(Builtin::Range) && !callee.is_method && path.steps.is_empty()
            }
            _ => false,
        });
        self.scoped(|this| {
            let operands = match range {
                Some(range) => {
                    let rest = this.operands(&range.operands, None);
                    range.root.iter().map(|root| this.operand(root)).chain(rest).collect()
                }
                None => [this.operand(items)].into(),
            };
            this.emit(
                Instruction::Iterate { state, range: range.map(|range| range.site.clone()), operands },
                position,
            );
        });
        self.set(count, zero, position);
        state
    }

    pub(super) fn attempt(&mut self, attempt: &Try, to: Option<Register>, position: Position) {
        let [target, after] = [self.label(), self.label()];
        let caught = self.declare(attempt.caught);
        let outer = self.handler.replace(Handler { target, caught });
        self.start_block();
        self.expr(&attempt.body, to);
        self.handler = outer;
        self.emit(Instruction::Jump(after), position);
        self.place(target);
        self.holders[caught as usize] = Holder::Caught;
        self.expr(&attempt.handler, to);
        self.place(after);
    }
}
