//! Operations, with what is known of the script that they run for.

use super::{Lowering, UNIT};
use crate::bytecode::{Call, Instruction, Operand, Operation, Register, Root};
use crate::ir::{self, Expr, ExprKind, Op, Step};
use crate::unit::Role;

impl Lowering<'_> {
    pub(super) fn operation(
        &mut self,
        ir::Operation { site, operands, root }: &ir::Operation,
        to: Option<Register>,
    ) {
        let (position, steps) = (site.position, site.op.path().map_or(&[][..], |path| &path.steps));
        let variable = match root {
            &Some(Expr { kind: ExprKind::Local(local), .. })
                if steps.is_empty() && site.op.changes_root() =>
            {
                (!self.is_cell(local)).then(|| self.homes[local.0])
            }
            _ => None,
        };
        if let (&Op::Assign(_, op), Some(variable), [value]) = (&site.op, variable, &operands[..]) {
            // An operation writes its result last, so it can write the variable itself. So does what is expanded.
            match (op, value.operation()) {
                (None, Some(_)) => self.expr(value, Some(variable)),
                (None, None) => {
                    let from = self.operand(value);
                    self.set(Some(variable), from, position);
                }
                (Some(op), _) => {
                    let operand = self.operand(value);
                    self.emit(Instruction::Apply { op, variable, operand }, position);
                }
            }
            return self.set(to, UNIT, position);
        }

        if matches!(&site.op, Op::Case(cases) if cases.is_empty()) {
            let none = self.constant(crate::Value::Int(-1));
            return self.set(to, none, position);
        }

        let operands = match site.op {
            Op::Closure(ref link) | Op::CallScript(ref link)
                if link.function().is_some_and(|it| it.role == Role::Closure) =>
            {
                operands.iter().map(|captured| self.raw(captured)).collect()
            }
            _ => self.operands(operands, root.as_ref()),
        };
        let is_in_cell =
            matches!(root, &Some(Expr { kind: ExprKind::Local(local), .. }) if self.is_cell(local));
        let root = self.root(root.as_ref(), &site.op);
        let function = match &site.op {
            Op::CallScript(link) => self.script.dispatch(link),
            Op::Method(_, callee) if root == Root::This && steps.is_empty() && callee.is_method => {
                let index = self.script.function(&callee.name, operands.len());
                index.map(|index| self.script.function_at(index))
            }
            _ => None,
        };
        if let Some(function) = function {
            return self.emit(
                Instruction::Call { to, call: Box::new(Call { function, arguments: operands }) },
                position,
            );
        }
        let mut result = || to.unwrap_or_else(|| self.temporary());
        let operation = |operands| Box::new(Operation { site: site.clone(), root, is_in_cell, operands });
        let instruction = match site.op {
            Op::Unary(op) => Instruction::Unary { op, to: result(), operand: operands[0] },
            Op::Binary(op) => Instruction::Binary { op, to: result(), operands: [operands[0], operands[1]] },
            Op::Await => {
                let to = result();
                return self.suspend(site, operands[0], to);
            }
            Op::Read(_) => Instruction::Read { to: result(), operation: operation(operands) },
            Op::Assign(..) => {
                self.emit(Instruction::Assign(operation(operands)), position);
                return self.set(to, UNIT, position);
            }
            _ => Instruction::Operate { to, operation: operation(operands) },
        };
        self.emit(instruction, position);
    }

    /// As [`Lowering::operand`], but a cell stays one.
    fn raw(&mut self, expr: &Expr) -> Operand {
        if let ExprKind::Local(local) = expr.kind {
            Operand::Copy(self.homes[local.0])
        } else {
            self.operand(expr)
        }
    }

    fn root(&mut self, root: Option<&Expr>, op: &Op) -> Root {
        let Some(root) = root else { return Root::None };
        match (&root.kind, op.path().and_then(|path| path.steps.first())) {
            (ExprKind::This, Some(Step::Member(member)))
                if let Some(field) = self.script.plain_field(&member.name) =>
            {
                Root::Field(field)
            }
            (ExprKind::This, _) => Root::This,
            _ => match self.raw(root) {
                Operand::Copy(register) if op.changes_root() => Root::Variable(register),
                operand => Root::Value(operand),
            },
        }
    }
}
