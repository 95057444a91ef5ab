//! From a function's tree to basic blocks: its registers, its operands and its expressions.

mod array_methods;
mod awaits;
mod control;
mod idioms;
mod layout;
mod operations;
mod tree;

use std::rc::Rc;

use rhai::Position;
use rustc_hash::FxHashSet;

use super::{AwaitPoint, Holder};
use super::{Block, Chunk, Handler, Instruction, Label, Operand, Register};
use crate::ir::{self, BinaryOp, Expr, ExprKind, LocalId};
use crate::unit::Function;
use crate::{Unit, Value};

struct Lowering<'a> {
    function: &'a Function,
    /// The script of the node that it runs on.
    script: &'a Rc<Unit>,
    blocks: Vec<Block>,
    /// The block of each label.
    labels: Vec<u32>,
    constants: Vec<Value>,
    /// By local.
    homes: Vec<Register>,
    /// Registers are used as a stack.
    top: Register,
    registers: Register,
    handler: Option<Handler>,
    loops: Vec<LoopExits>,
    loop_count: u32,
    /// By register, up to the top.
    holders: Vec<Holder>,
    awaits: Vec<AwaitPoint>,
}

#[derive(Clone, Copy)]
struct LoopExits {
    next: Label,
    after: Label,
    result: Option<Register>,
}

const UNIT: Operand = Operand::Constant(0);

pub(crate) fn lower(function: &Function, script: &Rc<Unit>) -> Chunk {
    let mut lowering = Lowering {
        function,
        script,
        blocks: vec![Block::default()],
        labels: Vec::new(),
        constants: vec![Value::Unit],
        homes: vec![0; function.locals.len()],
        top: 0,
        registers: 0,
        handler: None,
        loops: Vec::new(),
        loop_count: 0,
        holders: Vec::new(),
        awaits: Vec::new(),
    };
    for input in function.inputs() {
        lowering.declare(input);
        lowering.note_variable(input, None);
    }
    lowering.returning(&function.body);
    lowering.finish()
}

impl Lowering<'_> {
    fn emit(&mut self, mut instruction: Instruction, position: Position) {
        let ends_block = instruction.ends_block();
        let last = self.blocks.len() - 1;
        self.blocks[last].code.push((instruction, position));
        if ends_block {
            self.start_block();
        }
    }

    fn start_block(&mut self) {
        self.blocks.push(Block { handler: self.handler, ..Block::default() });
    }

    fn label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() as Label - 1
    }

    fn place(&mut self, label: Label) {
        self.labels[label as usize] = self.blocks.len() as u32;
        self.start_block();
    }

    fn temporary(&mut self) -> Register {
        self.holders.truncate(self.top as usize);
        self.holders.push(Holder::Unknown);
        self.top += 1;
        self.registers = self.registers.max(self.top);
        self.top - 1
    }

    fn declare(&mut self, local: LocalId) -> Register {
        self.homes[local.0] = self.temporary();
        self.homes[local.0]
    }

    /// The registers that `inside` takes are free again afterwards.
    fn scoped(&mut self, inside: impl FnOnce(&mut Self)) {
        let top = self.top;
        inside(self);
        self.top = top;
    }

    fn constant(&mut self, value: Value) -> Operand {
        self.constants.push(value);
        Operand::Constant(self.constants.len() as u32 - 1)
    }

    fn is_cell(&self, local: LocalId) -> bool {
        self.function.locals.get(local.0).is_some_and(ir::Local::is_cell)
    }

    fn set(&mut self, to: Option<Register>, from: Operand, position: Position) {
        to.into_iter().for_each(|to| self.emit(Instruction::Move { to, from }, position));
    }

    /// A local or a constant is used where it is.
    fn operand(&mut self, expr: &Expr) -> Operand {
        match (&expr.kind, expr.known_value()) {
            (_, Some(value)) => self.constant(value.clone()),
            (&ExprKind::Local(local), _) if !self.is_cell(local) => Operand::Copy(self.homes[local.0]),
            _ => self.in_temporary(expr),
        }
    }

    fn in_temporary(&mut self, expr: &Expr) -> Operand {
        let to = self.temporary();
        self.expr(expr, Some(to));
        self.note_temporary(to, expr);
        Operand::Copy(to)
    }

    /// A local is copied first where working out another operand, or the root, changes it.
    fn operands(&mut self, all: &[Expr], root: Option<&Expr>) -> Box<[Operand]> {
        let mut changed = FxHashSet::default();
        if all.iter().any(|expr| matches!(expr.kind, ExprKind::Local(_))) {
            all.iter()
                .chain(root)
                .for_each(|expr| expr.visit(&mut |expr| changed.extend(expr.changed_local())));
        }
        let lower = |expr: &Expr| match expr.kind {
            ExprKind::Local(local) if changed.contains(&local) => self.in_temporary(expr),
            _ => self.operand(expr),
        };
        all.iter().map(lower).collect()
    }

    fn expanded(&self, operation: &ir::Operation) -> Option<Expr> {
        let first = self.homes.len();
        array_methods::expand(operation, first)
            .or_else(|| idioms::in_range(operation, first))
            .or_else(|| idioms::appending(operation, self.script))
    }

    /// `to` may be written before the expression is done, so nothing in it may read that register.
    fn expr(&mut self, expr: &Expr, to: Option<Register>) {
        let position = expr.position;
        if let ExprKind::Let(local, value) = &expr.kind {
            let home = self.declare(*local);
            self.expr(value, Some(home));
            if self.is_cell(*local) {
                self.emit(Instruction::NewCell { to: home, from: Operand::Copy(home) }, position);
            }
            self.note_variable(*local, Some(value));
            return self.set(to, UNIT, position);
        }
        self.scoped(|this| match &expr.kind {
            ExprKind::Constant(constant) if constant.value.get().is_none() => {
                let to = to.unwrap_or_else(|| this.temporary());
                this.emit(Instruction::Constant { to, constant: constant.clone() }, position);
            }
            &ExprKind::Local(local) if this.is_cell(local) => {
                let cell = Operand::Copy(this.homes[local.0]);
                to.into_iter().for_each(|to| this.emit(Instruction::GetCell { to, cell }, position));
            }
            ExprKind::Literal(_) | ExprKind::Constant(_) | ExprKind::Local(_) | ExprKind::Let(..) => {
                let from = this.operand(expr);
                this.set(to, from, position);
            }
            ExprKind::This => {
                let to = to.unwrap_or_else(|| this.temporary());
                this.emit(Instruction::This { to }, position);
            }
            ExprKind::Block(all) => match &all[..] {
                [] => this.set(to, UNIT, position),
                [first @ .., last] => {
                    first.iter().for_each(|statement| this.expr(statement, None));
                    this.expr(last, to);
                }
            },
            ExprKind::If(parts) => this.choose(&parts[0], to, &parts[1], &parts[2]),
            ExprKind::And(_) | ExprKind::Or(_) => {
                let [yes, no] =
                    [true, false].map(|it| Expr { kind: ExprKind::Literal(Value::Bool(it)), position });
                this.choose(expr, to, &yes, &no);
            }
            ExprKind::Coalesce(all) => {
                let (to, after) = (to.unwrap_or_else(|| this.temporary()), this.label());
                for (index, choice) in all.iter().enumerate() {
                    this.expr(choice, Some(to));
                    if index + 1 < all.len() {
                        let operands = [Operand::Copy(to), UNIT];
                        this.emit(
                            Instruction::Compare {
                                op: BinaryOp::Equal,
                                operands,
                                when: false,
                                target: after,
                            },
                            position,
                        );
                    }
                }
                this.place(after);
            }
            ExprKind::Loop(repeat) => this.repeat(repeat, to, position),
            ExprKind::Break(value) if let Some(&exits) = this.loops.last() => {
                this.expr(value, exits.result);
                this.emit(Instruction::Jump(exits.after), position);
            }
            ExprKind::Continue if let Some(&exits) = this.loops.last() => {
                this.emit(Instruction::Jump(exits.next), position)
            }
            ExprKind::Break(_) | ExprKind::Continue => unreachable!("the parser refuses them outside a loop"),
            ExprKind::Return(value) => this.returning(value),
            ExprKind::Try(attempt) => this.attempt(attempt, to, position),
            ExprKind::Operation(operation) => match this.expanded(operation) {
                Some(expanded) => {
                    this.homes.extend([0; tree::LOCALS]);
                    this.expr(&expanded, to);
                }
                None => this.operation(operation, to),
            },
        });
    }
}
