//! A function's body: blocks, locals, conditions, `return` and `try`.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder};
use cranelift_frontend::Variable;
use rhai::Position;

use super::branching::Exit;
use super::emitter::{Emitter, Home, Join};
use super::operand::{Operand, Plain, Register};
use super::types::Type;
use super::{boundary, shortcuts};
use crate::ir::{Cases, Expr, ExprKind, LocalId, Op, Operation, Try};
use crate::{Instance, Kind, Value};

impl<'a> Emitter<'a, '_> {
    pub fn function(&mut self) {
        let (function, subject) = (&self.subject.version.function, self.subject);
        for ((local, &kinds), input) in function.inputs().zip(&subject.version.inputs).zip(subject.inputs) {
            let (slot, likely) = (self.top(), Type::probably(input.kind().only()).likely & kinds);
            let ty = Type { possible: kinds, likely: if kinds.single().is_some() { kinds } else { likely } };
            if function.locals[local.0].is_cell() {
                self.homes[local.0] = Some(Home::Slot(self.reserve(true)));
            } else if Some(local) == function.this {
                // It stays in its slot, for the caller to take back.
                self.widen(local, ty);
                self.homes[local.0] = Some(Home::Slot(self.reserve(false)));
            } else {
                let input = self.filled(slot, ty);
                self.declare(local, input);
                self.slots.resize(slot + 1, false);
            }
        }
        if let Some(result) = self.evaluate(&function.body, true) {
            self.return_with(result);
        }
        let failed = self.ins().iconst(I8, 0);
        self.ins().return_(&[failed]);

        let first = 1 + usize::from(function.this.is_some());
        self.in_cold(self.handler, |this| {
            let (position, version) =
                (this.builder.block_params(this.handler)[0], this.pointer(subject.version));
            this.release_range(first, this.pass.slots.saturating_sub(first));
            let failed = this.call(boundary::leave as *const (), &[this.vm, version, position]);
            this.ins().return_(&[failed]);
        });
    }

    fn return_with(&mut self, result: Operand<'a>) {
        self.pass.likely_result = self.pass.likely_result | result.ty().likely;
        self.put(result, 0);
        self.release_from(1);
        let succeeded = self.ins().iconst(I8, 1);
        self.ins().return_(&[succeeded]);
        self.dead_end();
    }

    pub fn expr(&mut self, expr: &'a Expr) -> Operand<'a> {
        self.evaluate(expr, true).unwrap_or(Operand::UNIT)
    }

    /// `None` where it never ends. Where its value is not `wanted` it gives `()`.
    pub fn evaluate(&mut self, expr: &'a Expr, wanted: bool) -> Option<Operand<'a>> {
        let slot = self.top();
        let value = match &expr.kind {
            ExprKind::Literal(_) | ExprKind::Constant(_) => {
                Some(expr.known_value().map_or(Operand::UNIT, |value| self.constant(value)))
            }
            ExprKind::Local(local) => Some(self.read_local(*local, expr.position)),
            ExprKind::This => Some(self.this_node()),
            ExprKind::Block(statements) => self.statements(statements, wanted),
            ExprKind::Let(..) => self.statements(std::slice::from_ref(expr), wanted),
            ExprKind::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                self.choose(condition, |this, holds| {
                    this.evaluate(if holds { then } else { otherwise }, wanted)
                })
            }
            ExprKind::And(_) | ExprKind::Or(_) => self.choose(expr, |this, holds| {
                Some(Operand::Plain(Plain::Bool(this.ins().iconst(I8, i64::from(holds)))))
            }),
            ExprKind::Coalesce(choices) => self.coalesce(choices),
            ExprKind::Loop(repeat) => self.repeat(repeat, expr.position, wanted),
            ExprKind::Break(value) => self.break_loop(value),
            ExprKind::Continue => self.continue_loop(),
            ExprKind::Return(value) => {
                let result = self.expr(value);
                self.return_with(result);
                None
            }
            ExprKind::Try(attempt) => self.attempt(attempt, wanted),
            ExprKind::Operation(operation) => {
                Some(self.operation(operation)).filter(|_| !matches!(operation.site.op, Op::Throw))
            }
        };
        self.slots.truncate(slot);
        if wanted {
            return value;
        }
        self.release(value?);
        Some(Operand::UNIT)
    }

    fn operation(&mut self, operation: &'a Operation) -> Operand<'a> {
        let kind = match &operation.site.op {
            Op::Unary(op) => return self.unary(operation, *op),
            Op::Binary(op) => return self.binary(operation, *op),
            Op::CallScript(link) => return self.call_script(operation, link),
            Op::Call(callee) => return self.call_function(operation, callee),
            Op::Method(path, callee) => return self.call_method(operation, path, callee),
            Op::Read(path) => return self.read(operation, path),
            Op::Assign(path, op) => return self.assign(operation, path, *op),
            Op::Closure(_) => return self.make_closure(operation),
            Op::Case(cases) => return self.case(operation, cases),
            Op::GlobalNode(name) => return self.global_node(operation, name),
            Op::Array => Some(Kind::Array),
            Op::Map(_) => Some(Kind::Map),
            Op::Interpolate => Some(Kind::Text),
            Op::FunctionNamed(_) => Some(Kind::Closure),
            Op::InRange(_) => Some(Kind::Bool),
            Op::Throw => Some(Kind::Unit),
            Op::Describe => None,
        };
        let (frame, operands) = (self.top(), self.operands(&operation.operands, None));
        self.operate(operation, frame, &operands, None);
        self.filled(frame, kind.map_or(Type::ANY, Type::exactly))
    }

    fn global_node(&mut self, operation: &'a Operation, name: &rhai::ImmutableString) -> Operand<'a> {
        let frame = self.reserve(false);
        let attempt = |this: &mut Self, (), _: &mut Exit, give_up: &mut Exit| {
            let words = [this.vm, this.pointer(name)];
            let node = this.call_for_word(shortcuts::global_node as *const (), &words);
            this.require(node, give_up);
            Operand::Plain(Plain::Node(node))
        };
        self.speculate(frame, [()], attempt, |this| {
            this.operate(operation, frame, &[], None);
            this.filled(frame, Type::exactly(Kind::Node))
        })
    }

    fn case(&mut self, operation: &'a Operation, cases: &Cases) -> Operand<'a> {
        let (frame, subject) = (self.top(), self.operands(&operation.operands, None));
        let attempt = |this: &mut Self, (), _: &mut Exit, give_up: &mut Exit| {
            let address = this.locate(subject[0], frame + 1);
            let words = [this.pointer(cases), this.address(address)];
            let group = this.call_for_word(shortcuts::known_case as *const (), &words);
            let is_new = this.ins().icmp_imm_s(IntCC::SignedLessThan, group, -1);
            this.forbid(is_new, give_up);
            this.release(subject[0]);
            Operand::Plain(Plain::Int(group))
        };
        self.speculate(frame, [()], attempt, |this| {
            this.operate(operation, frame, &subject, None);
            this.filled(frame, Type::exactly(Kind::Int))
        })
    }

    fn make_closure(&mut self, operation: &'a Operation) -> Operand<'a> {
        let frame = self.reserve(false);
        let capture = |capture: &Expr| {
            if let ExprKind::Local(local) = capture.kind { self.local(local) } else { Operand::UNIT }
        };
        let captures: Vec<_> = operation.operands.iter().map(capture).collect();
        self.operate(operation, frame, &captures, None);
        self.filled(frame, Type::exactly(Kind::Closure))
    }

    pub fn constant(&mut self, value: &'a Value) -> Operand<'a> {
        Operand::Plain(match *value {
            Value::Unit => Plain::Unit,
            Value::Bool(bool) => Plain::Bool(self.ins().iconst(I8, i64::from(bool))),
            Value::Int(int) => Plain::Int(self.word(int)),
            Value::Char(char) => Plain::Char(self.ins().iconst(I32, i64::from(u32::from(char)))),
            Value::Float(float) => Plain::Float(self.ins().f64const(float)),
            Value::Vector(vector) => {
                Plain::Vector(self.ins().f64const(vector.x), self.ins().f64const(vector.y))
            }
            _ => return Operand::Constant(value),
        })
    }

    pub fn this_node(&mut self) -> Operand<'a> {
        Operand::Plain(Plain::Node(self.load(I64, self.this, Instance::NODE_OFFSET as i32)))
    }

    pub fn is_cell(&self, local: LocalId) -> bool {
        self.subject.version.function.locals[local.0].is_cell()
    }

    /// The local as it is held: for a captured one, its cell.
    pub fn local(&mut self, local: LocalId) -> Operand<'a> {
        match self.homes[local.0] {
            Some(Home::Registers(kind, variables)) => {
                Operand::Plain(Plain::build(kind, |index, _| self.builder.use_var(variables[index])))
            }
            Some(Home::Slot(slot)) => {
                let ty = if self.is_cell(local) { Type::exactly(Kind::Cell) } else { self.local_type(local) };
                let input = self.subject.version.function.inputs().position(|input| input == local);
                self.borrowed(self.slot(slot), ty, input.map(|input| &self.subject.inputs[input]))
            }
            None => Operand::UNIT,
        }
    }

    fn read_local(&mut self, local: LocalId, position: Position) -> Operand<'a> {
        let held = self.local(local);
        if !self.is_cell(local) {
            return held;
        }
        let (slot, cell) = (self.reserve(false), self.locate(held, 0));
        let arguments = [self.address(cell), self.slot_address(slot)];
        self.call_checked(boundary::read_cell as *const (), &arguments, position);
        self.filled(slot, Type::probably(self.local_type(local).likely))
    }

    /// Gives a local its home: registers, or the first free slot, where `value` may be already.
    pub fn declare(&mut self, local: LocalId, value: Operand<'a>) {
        self.homes[local.0] = None;
        self.widen(local, value.ty());
        let ty = self.local_type(local);
        let home = match ty.plain().filter(|_| !self.is_cell(local)) {
            Some(kind) => {
                let mut variables = [Variable::from_u32(0); 2];
                for (variable, register) in variables.iter_mut().zip(value.plain().registers()) {
                    *variable = self.builder.declare_var(self.builder.func.dfg.value_type(register));
                    self.builder.def_var(*variable, register);
                }
                Home::Registers(kind, variables)
            }
            None => {
                let slot = self.reserve(ty.may_own() || self.is_cell(local));
                self.put(value, slot);
                if self.is_cell(local) {
                    let address = self.slot_address(slot);
                    self.call_checked(boundary::make_cell as *const (), &[address], Position::NONE);
                }
                Home::Slot(slot)
            }
        };
        self.homes[local.0] = Some(home);
    }

    fn statements(&mut self, statements: &'a [Expr], wanted: bool) -> Option<Operand<'a>> {
        let (first, mut value) = (self.top(), Operand::UNIT);
        for (index, statement) in statements.iter().enumerate() {
            value = match &statement.kind {
                ExprKind::Let(local, initial) => {
                    let initial = self.evaluate(initial, true)?;
                    self.declare(*local, initial);
                    Operand::UNIT
                }
                _ => self.evaluate(statement, wanted && index + 1 == statements.len())?,
            };
            for &local in self.subject.last_uses.get(&std::ptr::from_ref(statement)).into_iter().flatten() {
                if let (Some(Home::Slot(slot)), false) = (self.homes[local.0], self.is_cell(local)) {
                    self.release_at(self.slot(slot), self.local_type(local));
                }
            }
        }
        Some(self.leave_scope(first, value))
    }

    /// Empties the slots from `first` on, and carries `value` out of them.
    pub fn leave_scope(&mut self, first: usize, value: Operand<'a>) -> Operand<'a> {
        if first == self.top() {
            return value;
        }
        let value = self.own(value, self.top());
        self.release_from(first);
        self.own(value, first)
    }

    fn choose(
        &mut self,
        condition: &'a Expr,
        mut arm: impl FnMut(&mut Self, bool) -> Option<Operand<'a>>,
    ) -> Option<Operand<'a>> {
        let (yes, no, mut join) = (self.block(), self.block(), Join::default());
        self.test(condition, yes, no);
        for (block, holds) in [(yes, true), (no, false)] {
            self.enter(block);
            let value = arm(self, holds);
            self.end_branch(&mut join, value);
        }
        self.meet(join, self.top())
    }

    pub fn end_branch(&mut self, join: &mut Join<'a>, value: Option<Operand<'a>>) {
        match value {
            Some(value) => self.arrive(join, value),
            None => drop(self.ins().trap(cranelift_codegen::ir::TrapCode::unwrap_user(1))),
        }
    }

    /// Branches on a condition.
    pub fn test(&mut self, condition: &'a Expr, yes: Block, no: Block) {
        if let ExprKind::And(parts) | ExprKind::Or(parts) = &condition.kind {
            let is_and = matches!(condition.kind, ExprKind::And(_));
            for part in parts {
                let next = self.block();
                if is_and {
                    self.test(part, next, no)
                } else {
                    self.test(part, yes, next)
                }
                self.enter(next);
            }
            return self.jump(if is_and { yes } else { no });
        }
        let (value, mut wrong) = (self.expr(condition), Exit::default());
        if value.ty().possible.contains(Kind::Bool)
            && let Plain::Bool(holds) = self.narrow(value, Kind::Bool, &mut wrong).plain()
        {
            self.branch(holds, yes, no);
        } else {
            let block = *wrong.0.insert(self.block());
            self.jump(block);
        }
        let Some(wrong) = wrong.0 else { return };
        self.in_cold(wrong, |this| {
            this.put(value, this.top());
            let value = this.slot_address(this.top());
            this.call_checked(boundary::not_a_bool as *const (), &[value], condition.position);
            this.jump(no);
        });
    }

    fn coalesce(&mut self, choices: &'a [Expr]) -> Option<Operand<'a>> {
        let (last, earlier) = choices.split_last()?;
        let mut join = Join::default();
        for choice in earlier {
            let value = self.expr(choice);
            let (found, next) = (self.block(), self.block());
            let is_nothing = self.is_nothing(value);
            self.branch(is_nothing, next, found);
            self.enter(found);
            self.arrive(&mut join, value);
            self.enter(next);
        }
        let value = self.evaluate(last, true);
        self.end_branch(&mut join, value);
        self.meet(join, self.top())
    }

    pub fn is_nothing(&mut self, value: Operand<'a>) -> Register {
        if let Some(kind) = value.ty().possible.single() {
            return self.ins().iconst(I8, i64::from(kind == Kind::Unit));
        }
        let address = self.locate(value, 0);
        let tag = self.tag(address);
        self.ins().icmp_imm_s(IntCC::Equal, tag, Kind::Unit as i64)
    }

    fn attempt(&mut self, attempt: &'a Try, wanted: bool) -> Option<Operand<'a>> {
        let (first, handler, mut join) = (self.top(), self.block(), Join::default());
        let position = self.builder.append_block_param(handler, I64);
        let outer = std::mem::replace(&mut self.handler, handler);
        let value = self.evaluate(&attempt.body, wanted);
        self.end_branch(&mut join, value);
        self.handler = outer;

        self.in_cold(handler, |this| {
            let caught = this.reserve(true);
            this.release_range(first, this.pass.slots - first);
            let (address, next) = (this.slot_address(caught), this.block());
            let is_caught = this.call(boundary::catch as *const (), &[this.vm, position, address]);
            this.ins().brif(is_caught, next, &[], outer, &[BlockArg::Value(position)]);
            this.enter(next);
            this.widen(attempt.caught, Type::exactly(Kind::Other));
            this.homes[attempt.caught.0] = Some(Home::Slot(caught));
            let value = this.evaluate(&attempt.handler, wanted).map(|value| this.leave_scope(first, value));
            this.end_branch(&mut join, value);
        });
        self.meet(join, first)
    }
}
