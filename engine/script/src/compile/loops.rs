//! Loops.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData};
use cranelift_frontend::Variable;
use rhai::Position;

use super::branching::Exit;
use super::emitter::{Emitter, Join, LoopExits};
use super::items::{in_place, likely_items};
use super::operand::{Operand, Plain, Register};
use super::types::Type;
use super::{boundary, shortcuts};
use crate::ir::{BinaryOp, Expr, LocalId, Loop, LoopHead, Op, Operation};
use crate::{Kind, Kinds, Value};

/// What a `for` loop goes through.
#[derive(Clone, Copy)]
enum Source {
    Count {
        next: Variable,
        end: Register,
        step: i64,
        inclusive: bool,
    },
    /// An array, a string or an iterator in this slot, with how far the loop has come in the next.
    Items {
        slot: usize,
        container: Kinds,
        likely: Kinds,
    },
}

impl<'a> Emitter<'a, '_> {
    pub fn repeat(&mut self, repeat: &'a Loop, position: Position, wanted: bool) -> Option<Operand<'a>> {
        let outer_slots = self.top();
        let (head, body, ended) = (self.block(), self.block(), self.block());
        let mut next = head;
        let mut advance = None;
        match &repeat.head {
            LoopHead::While(condition) => {
                self.jump(head);
                self.enter(head);
                self.test(condition, body, ended);
                self.enter(body);
            }
            LoopHead::Do { .. } => {
                self.jump(body);
                self.enter(body);
                next = body;
            }
            LoopHead::For { items, start, .. } => {
                let (source, passes) = (self.start_for(items, *start), self.counter(None));
                self.jump(head);
                self.enter(head);
                next = self.block();
                advance = Some((source, passes));
            }
        }
        let body_slots = self.top();
        if let (LoopHead::For { item, counter, items, .. }, Some((source, passes))) = (&repeat.head, advance)
        {
            self.fetch(source, passes, (*item, *counter), items.position, ended);
        }

        let allowed_depth = self.allowed_depth();
        let must_stop = self.ins().icmp_imm_s(IntCC::Equal, allowed_depth, 0);
        self.when(must_stop, true, |this| this.call_checked(boundary::refuse as *const (), &[], position));
        self.loops.push(LoopExits {
            next,
            done: Join::default(),
            body_slots,
            outer_slots,
            wants_value: wanted,
        });
        self.evaluate(&repeat.body, false);
        let mut done = self.loops.pop()?.done;
        self.release_from(body_slots);
        self.slots.truncate(body_slots);
        match &repeat.head {
            LoopHead::Do { condition, until: true } => self.test(condition, ended, body),
            LoopHead::Do { condition, until: false } => self.test(condition, body, ended),
            _ => self.jump(next),
        }
        if let Some((source, passes)) = advance {
            self.enter(next);
            self.advance(source, passes, ended);
            self.jump(head);
        }

        self.enter(ended);
        self.release_from(outer_slots);
        let is_endless = matches!(&repeat.head, LoopHead::While(condition) if matches!(condition.known_value(), Some(Value::Bool(true))));
        self.end_branch(&mut done, (!is_endless).then_some(Operand::UNIT));
        self.meet(done, outer_slots)
    }

    /// The watchdog's word. The load is atomic, so that it is made on every pass.
    pub fn allowed_depth(&mut self) -> Register {
        let address = self.pointer(self.subject.vm.watchdog.allowed_depth());
        self.ins().atomic_load(I64, MemFlagsData::trusted(), address)
    }

    pub fn break_loop(&mut self, value: &'a Expr) -> Option<Operand<'a>> {
        let value = self.evaluate(value, self.loops.last()?.wants_value)?;
        let mut exits = self.loops.pop()?;
        let value = self.leave_scope(exits.outer_slots, value);
        self.arrive(&mut exits.done, value);
        self.loops.push(exits);
        self.dead_end();
        None
    }

    pub fn continue_loop(&mut self) -> Option<Operand<'a>> {
        let &LoopExits { next, body_slots, .. } = self.loops.last()?;
        self.release_from(body_slots);
        self.jump(next);
        self.dead_end();
        None
    }

    fn counter(&mut self, start: Option<Register>) -> Variable {
        let (variable, start) = (self.builder.declare_var(I64), start.unwrap_or_else(|| self.word(0)));
        self.builder.def_var(variable, start);
        variable
    }

    fn start_for(&mut self, items: &'a Expr, start: Position) -> Source {
        let slot = self.top();
        let value = match items.operation().map(|operation| (operation, &operation.site.op)) {
            Some((range, &Op::Binary(op @ (BinaryOp::Range | BinaryOp::RangeInclusive)))) => {
                return self.start_range(range, op, start);
            }
            Some((call, Op::Call(callee) | Op::Method(_, callee)))
                if callee.name == "range" && !callee.is_method =>
            {
                match self.start_stepped(call) {
                    Some(source) => return source,
                    None => self.expr(items),
                }
            }
            _ => self.expr(items),
        };
        let (likely, zero) = (likely_items(value), Operand::Plain(Plain::Int(self.word(0))));
        self.put(value, slot);
        self.put(zero, slot + 1);
        self.reserve(true);
        self.reserve(false);
        if value.ty().possible != Kind::Array.only() {
            let address = self.slot_address(slot);
            self.call_checked(boundary::start_loop as *const (), &[address], start);
        }
        Source::Items { slot, container: value.ty().likely, likely }
    }

    fn start_range(&mut self, range: &'a Operation, op: BinaryOp, start: Position) -> Source {
        let (frame, bounds) = (self.top(), self.operands(&range.operands, None));
        let variables = [self.builder.declare_var(I64), self.builder.declare_var(I64)];
        let define = |this: &mut Self, bounds: [Plain; 2]| {
            bounds
                .iter()
                .flat_map(|bound| bound.registers())
                .zip(variables)
                .for_each(|(bound, variable)| this.builder.def_var(variable, bound));
            Operand::UNIT
        };
        let may_be_integers = bounds.iter().all(|bound| bound.ty().possible.contains(Kind::Int));
        self.speculate(
            frame,
            may_be_integers.then_some(()),
            |this, (), next, _| {
                let bounds = [0, 1].map(|side| this.narrow(bounds[side], Kind::Int, next).plain());
                define(this, bounds)
            },
            |this| {
                this.operate(range, frame, &bounds, None);
                let address = this.slot_address(frame);
                this.call_checked(boundary::split_range as *const (), &[address], start);
                let bounds = [0, 1].map(|side| this.load_plain(Kind::Int, this.slot(frame + side)));
                define(this, bounds)
            },
        );
        self.slots.truncate(frame);
        Source::Count {
            next: variables[0],
            end: self.builder.use_var(variables[1]),
            step: 1,
            inclusive: op == BinaryOp::RangeInclusive,
        }
    }

    /// `range(from, to)` and `range(from, to, step)`, where the bounds are sure to be integers.
    fn start_stepped(&mut self, call: &'a Operation) -> Option<Source> {
        let arguments: Vec<_> = call.root.iter().chain(&call.operands).collect();
        let (from, to, step) = match *arguments {
            [from, to] => (from, to, 1),
            [from, to, step]
                if let Some(&Value::Int(step)) = step.known_value()
                    && step != 0 =>
            {
                (from, to, step)
            }
            _ => return None,
        };
        if call.site.op.path().is_some_and(|path| !path.steps.is_empty())
            || !self.is_surely_integer(from)
            || !self.is_surely_integer(to)
        {
            return None;
        }
        let [start, end] = [from, to].map(|bound| self.expr(bound).plain().registers().next());
        Some(Source::Count { next: self.counter(start), end: end?, step, inclusive: false })
    }

    fn is_surely_integer(&self, expr: &Expr) -> bool {
        match (&expr.kind, expr.operation()) {
            (&crate::ir::ExprKind::Local(local), _) => {
                !self.is_cell(local) && self.local_type(local).plain() == Some(Kind::Int)
            }
            (_, Some(operation)) => {
                matches!(
                    operation.site.op,
                    Op::Binary(BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide)
                ) && operation.operands.iter().all(|operand| self.is_surely_integer(operand))
            }
            _ => matches!(expr.known_value(), Some(Value::Int(_))),
        }
    }

    /// Declares the loop's variables for one pass, or leaves for `ended`.
    fn fetch(
        &mut self,
        source: Source,
        passes: Variable,
        (item, counter): (LocalId, Option<LocalId>),
        position: Position,
        ended: Block,
    ) {
        let (index, mut ended) = (self.builder.use_var(passes), Exit(Some(ended)));
        let value = match source {
            Source::Count { next, end, step, inclusive } => {
                let order = match (step > 0, inclusive) {
                    (true, true) => IntCC::SignedLessThanOrEqual,
                    (true, false) => IntCC::SignedLessThan,
                    (false, _) => IntCC::SignedGreaterThan,
                };
                let value = self.builder.use_var(next);
                let goes_on = self.ins().icmp(order, value, end);
                self.require(goes_on, &mut ended);
                Operand::Plain(Plain::Int(value))
            }
            Source::Items { slot, container, likely } => {
                self.next_item(slot, container, likely, position, &mut ended)
            }
        };
        self.declare(item, value);
        if let Some(counter) = counter {
            self.declare(counter, Operand::Plain(Plain::Int(index)));
        }
    }

    fn next_item(
        &mut self,
        slot: usize,
        container: Kinds,
        likely: Kinds,
        position: Position,
        ended: &mut Exit,
    ) -> Operand<'a> {
        let items = Operand::Borrowed { address: self.slot(slot), ty: Type::ANY, sample: None };
        let (result, cursor, end) = (self.top(), self.slot(slot + 1), ended.0);
        let Plain::Int(at) = self.load_plain(Kind::Int, cursor) else {
            unreachable!("it was loaded as an integer")
        };
        let general = |this: &mut Self| {
            let arguments = [this.slot_address(slot), this.slot_address(result)];
            this.call_checked(boundary::next_item as *const (), &arguments, position);
            let has_ended = this.is_nothing(items);
            this.forbid(has_ended, &mut Exit(end));
            this.outcome(result, Kinds::ANY, likely)
        };
        let next_character = |this: &mut Self, (), next: &mut Exit, _: &mut Exit| {
            let text = this.text_of(items, next);
            let found = this.call_for_word(shortcuts::character_at as *const (), &[text, at]);
            let has_ended = this.ins().icmp_imm_s(IntCC::Equal, found, -1);
            this.forbid(has_ended, &mut Exit(end));
            let further = this.ins().ushr_imm_u(found, 32);
            this.store_payload(Plain::Int(further), cursor);
            Operand::Plain(Plain::Char(this.ins().ireduce(I32, found)))
        };
        let find = |this: &mut Self, otherwise: &mut Exit| {
            let array = this.contents_of(items, Kind::Array, false, otherwise);
            let (item, further) = (this.item_of(array, at, &mut Exit(end)), this.ins().iadd_imm_s(at, 1));
            this.store_payload(Plain::Int(further), cursor);
            item
        };
        let load = |this: &mut Self, kind, item, next: &mut Exit, _: &mut Exit| {
            this.item_value(item, kind, (items, result, likely), next)
        };
        let kinds = in_place(likely).map(Some).chain([None]).filter(|_| container.contains(Kind::Array));
        self.at_item(result, kinds, find, load, |this| {
            this.speculate(result, container.contains(Kind::Text).then_some(()), next_character, general)
        })
    }

    fn advance(&mut self, source: Source, passes: Variable, ended: Block) {
        let index = self.builder.use_var(passes);
        let index = self.ins().iadd_imm_s(index, 1);
        self.builder.def_var(passes, index);
        if let Source::Count { next, step, inclusive, .. } = source {
            let (value, step_register) = (self.builder.use_var(next), self.word(step));
            // Stepping by one from below an exclusive end cannot overflow.
            let value = if step == 1 && !inclusive {
                self.ins().iadd(value, step_register)
            } else {
                let (value, overflowed) = self.ins().sadd_overflow(value, step_register);
                self.forbid(overflowed, &mut Exit(Some(ended)));
                value
            };
            self.builder.def_var(next, value);
        }
    }
}
