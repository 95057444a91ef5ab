//! From a function's tree to basic blocks, and from those to a [`Chunk`].

use rhai::Position;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Block, Call, Chunk, Handler, Instruction, Label, Operand, Operation, Register, Root, array_methods,
    liveness, store_back,
};
use crate::ir::{self, BinaryOp, Builtin, Expr, ExprKind, LocalId, Loop, LoopHead, Op, Step, Try};
use crate::unit::{Function, Role};
use crate::{FunctionRef, Unit, Value};

struct Lowering<'a> {
    function: &'a Function,
    /// The script of the node that it runs on.
    script: &'a std::rc::Rc<Unit>,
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
}

#[derive(Clone, Copy)]
struct LoopExits {
    next: Label,
    after: Label,
    result: Option<Register>,
}

const UNIT: Operand = Operand::Constant(0);

pub(crate) fn lower(function: &Function, script: &std::rc::Rc<Unit>) -> Chunk {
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
    };
    function.inputs().for_each(|input| _ = lowering.declare(input));
    lowering.returning(&function.body);
    lowering.finish()
}

impl Lowering<'_> {
    fn finish(mut self) -> Chunk {
        let (inputs, registers) = (self.function.inputs().count(), self.registers as usize);
        let count = self.blocks.len();
        for (index, block) in self.blocks.iter_mut().enumerate() {
            let mut last = block.code.last_mut().map(|(last, _)| last);
            if last.as_ref().is_none_or(|last| last.falls_through()) && index + 1 < count {
                block.successors.push(index + 1);
            }
            if let Some(target) = last.as_mut().and_then(|last| last.target_mut()) {
                *target = self.labels[*target as usize];
                block.successors.push(*target as usize);
            }
            block
                .handler
                .iter_mut()
                .for_each(|handler| handler.target = self.labels[handler.target as usize]);
        }
        let gives_this_back =
            self.function.this.is_some_and(|this| self.function.locals[this.0].usage.changed.get());
        store_back::take_items(&mut self.blocks, &self.constants, gives_this_back);
        let live = liveness::move_and_clear(&mut self.blocks, inputs, registers, gives_this_back);

        let mut starts = vec![0];
        self.blocks.iter().for_each(|block| starts.push(starts[starts.len() - 1] + block.code.len()));
        let mut chunk = Chunk {
            code: Vec::new(),
            positions: Vec::new(),
            constants: self.constants,
            inputs,
            registers,
            gives_this_back,
            loops: vec![0..0; self.loop_count as usize],
            handlers: Vec::new(),
            live: starts.iter().copied().zip(live).collect::<FxHashMap<_, _>>(),
        };
        for (index, block) in self.blocks.into_iter().enumerate() {
            let placed =
                |handler: Handler| Handler { target: starts[handler.target as usize] as Label, ..handler };
            chunk
                .handlers
                .extend(block.handler.map(|handler| (starts[index]..starts[index + 1], placed(handler))));
            for (mut instruction, position) in block.code {
                instruction
                    .target_mut()
                    .into_iter()
                    .for_each(|target| *target = starts[*target as usize] as Label);
                if let Instruction::Repeat { index, head } = instruction {
                    chunk.loops[index as usize] = head as usize..chunk.code.len() + 1;
                }
                chunk.code.push(instruction);
                chunk.positions.push(position);
            }
        }
        chunk
    }

    fn emit(&mut self, mut instruction: Instruction, position: Position) {
        let ends_block = instruction.target_mut().is_some() || !instruction.falls_through();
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

    /// Each branch returns by itself, so that values of different kinds need not meet in one register.
    fn returning(&mut self, expr: &Expr) {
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
                this.emit(Instruction::Return(result), expr.position);
            }
        });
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
            ExprKind::Break(_) | ExprKind::Continue => this.emit(Instruction::Return(UNIT), position),
            ExprKind::Return(value) => this.returning(value),
            ExprKind::Try(attempt) => this.attempt(attempt, to, position),
            ExprKind::Operation(operation) => match array_methods::expand(operation, this.homes.len()) {
                Some(expanded) => {
                    this.homes.extend([0; array_methods::LOCALS]);
                    this.expr(&expanded, to);
                }
                None => this.operation(operation, to),
            },
        });
    }

    fn choose(&mut self, condition: &Expr, to: Option<Register>, then: &Expr, otherwise: &Expr) {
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

    fn repeat(&mut self, repeat: &Loop, result: Option<Register>, position: Position) {
        let [head, next, done, after] = [(); 4].map(|()| self.label());
        let iteration = match &repeat.head {
            LoopHead::For { items, counter, start, .. } => {
                Some(self.iterate(items, counter.is_some(), *start))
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
                let item = self.declare(item);
                self.emit(Instruction::Next { state, item, done }, start);
                if let Some(counter) = counter {
                    let (counter, one) = (self.declare(counter), self.constant(Value::Int(1)));
                    self.set(Some(counter), Operand::Copy(state + 3), position);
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

    fn attempt(&mut self, attempt: &Try, to: Option<Register>, position: Position) {
        let [target, after] = [self.label(), self.label()];
        let caught = self.declare(attempt.caught);
        let outer = self.handler.replace(Handler { target, caught });
        self.start_block();
        self.expr(&attempt.body, to);
        self.handler = outer;
        self.emit(Instruction::Jump(after), position);
        self.place(target);
        self.expr(&attempt.handler, to);
        self.place(after);
    }

    fn operation(&mut self, ir::Operation { site, operands, root }: &ir::Operation, to: Option<Register>) {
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
            // An operation writes its result last, so it can write the variable itself. So does an inlined array method.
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
            Op::CallScript(link) => link.function(),
            Op::Method(_, callee) if root == Root::This && steps.is_empty() && callee.is_method => {
                let index = self.script.function(&callee.name, operands.len());
                index.map(|index| FunctionRef { unit: self.script.clone(), index })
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
                if let Some(field) = self.script.field(&member.name) =>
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
