//! The way through a function: its entry, its instructions in order, and branches that meet again.

use std::ops::Range;

use cranelift_codegen::ir::types::{I8, I32};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder};
use hotfoot_script::bytecode::{Instruction, Operand};
use hotfoot_script::{Kind, Kinds, Value, interpret, operate};

use super::memory::{Place, Region, VALUE};
use super::state::{Held, Source, State, Typed, no_word};
use super::{Emitter, Scope, Word};
use crate::code::Reason;

/// A jump whose block is still empty. How it hands over its registers is settled once all jumps to its target are known.
pub(super) struct Edge {
    block: Block,
    state: State,
}

impl Emitter<'_> {
    pub(super) fn body(&mut self) {
        let function = self.request.function;
        self.state.held = vec![Held::Dead; 1 + function.chunk.registers];
        self.scopes.push(Scope { function: function.clone(), base: 1, pc: 0, edges: Default::default() });
        let Some((index, kinds)) = self.request.repeat else {
            self.take_inputs();
            return self.instructions(0..function.chunk.code.len(), 0);
        };
        let entry_point = function.chunk.entry_point(index);
        let start = entry_point.unwrap_or_else(|| function.chunk.loops[index].start);
        let live = function.chunk.live_at(start).into_iter().flat_map(|live| live.ones());
        self.output.taken =
            live.map(|register| (register, kinds.get(register).and_then(|kinds| kinds.single()))).collect();
        self.output.taken.clone().into_iter().for_each(|(register, kind)| self.take_input(register, kind));
        match entry_point {
            Some(start) => self.rest_of_function(start),
            None => self.instructions(function.chunk.loops[index].clone(), index),
        }
        let mut ways_out: Vec<_> = self.scope().edges.keys().copied().collect();
        ways_out.sort_unstable();
        for pc in ways_out {
            self.arrive_at(pc);
            let exit = self.exit_to(pc, Reason::Before, false);
            self.leave_by(exit);
        }
    }

    fn input(&self, number: usize) -> Place {
        Place { base: self.inputs, offset: number * VALUE, region: Region::Stack }
    }

    fn take_inputs(&mut self) {
        let kinds: Vec<_> =
            self.request.function.notes.borrow().inputs.iter().map(|kinds| kinds.single()).collect();
        self.exit = Some(self.exit_to(0, Reason::Inputs, false));
        for (number, kind) in kinds.iter().enumerate() {
            kind.inspect(|&kind| self.expect(self.input(number), kind));
        }
        for (number, kind) in kinds.into_iter().enumerate() {
            self.take_input(number, kind);
            if kind.is_none_or(Kind::owns) {
                self.put(Source::Typed(Typed::unit()), self.input(number));
            }
        }
    }

    fn take_input(&mut self, register: usize, kind: Option<Kind>) {
        let place = self.input(register);
        let value =
            kind.map_or(Source::At(place, Kinds::NONE), |kind| Source::Typed(self.load_payload(place, kind)));
        self.define(1 + register, value);
    }

    /// Emits a stretch of the running function, and the loops from that index on that start in it.
    pub(super) fn instructions(&mut self, range: Range<usize>, first_loop: usize) {
        let (function, mut pc) = (self.scope().function.clone(), range.start);
        let mut loops = function.chunk.loops.iter().enumerate().skip(first_loop).peekable();
        while pc < range.end {
            self.arrive_at(pc);
            while loops.next_if(|(_, repeat)| repeat.start < pc).is_some() {}
            if let Some((index, repeat)) = loops.next_if(|(_, repeat)| repeat.start == pc) {
                self.is_reachable.then(|| self.repeat(index, repeat.clone()));
                pc = repeat.end;
                continue;
            }
            if self.is_reachable {
                self.start_instruction(pc);
                self.instruction(&function.chunk.code[pc]);
            }
            pc += 1;
        }
    }

    pub(super) fn start_instruction(&mut self, pc: usize) {
        self.scope_mut().pc = pc;
        let note = self.scope().function.notes.borrow().instructions[pc].clone();
        (self.note, self.exit) = (note, None);
    }

    /// Runs `attempt` unless guesses have failed here. It gives `None`, having changed nothing, if it has no fast path.
    pub(super) fn speculate<T>(&mut self, attempt: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.note.setbacks == 0 { attempt(self) } else { None }
    }

    fn instruction(&mut self, instruction: &Instruction) {
        let is_trivial = matches!(
            instruction,
            Instruction::Move { .. }
                | Instruction::Clear(_)
                | Instruction::Jump(_)
                | Instruction::Return(_)
                | Instruction::Await { .. }
        );
        if !self.note.has_run && self.request.skips_unseen && !is_trivial {
            let exit = self.side_exit();
            return self.leave_by(exit);
        }
        match *instruction {
            Instruction::Move { to, from } if from.register() == Some(to) => {}
            Instruction::Move { to, from } => {
                let value = self.own(from, 0);
                self.define(self.index(to), value);
            }
            Instruction::Clear(ref dead) => {
                dead.iter().for_each(|&register| self.clear(self.index(register)))
            }
            Instruction::This { to } => {
                let node = self.node();
                self.define(self.index(to), Source::Typed(node));
            }
            Instruction::Constant { to, ref constant } => {
                let constant = constant.clone();
                self.slow_path(0, move |_, _| interpret::value_of(&constant));
                self.take_result(Some(to), Kinds::ANY);
            }
            Instruction::NewCell { to, from } => {
                self.pass(&[from], 0);
                self.slow_path(1, |vm, values| Ok(vm.new_cell(values[0].take())));
                self.take_result(Some(to), Kind::Cell.only());
            }
            Instruction::GetCell { to, cell } => self.get_cell(to, cell),
            Instruction::Unary { op, to, operand } => self.unary(op, to, operand),
            Instruction::Binary { op, to, operands } => self.binary(op, to, operands),
            Instruction::Apply { op, variable, operand } => self.apply(op, variable, operand),
            Instruction::Read { to, ref operation } => self.read(to, operation),
            Instruction::Take { to, ref operation } => self.take(to, operation),
            Instruction::Assign(ref operation) => self.assign(operation),
            Instruction::Call { to, ref call } => self.call_script(to, call),
            Instruction::Operate { to, ref operation } => self.operation(to, operation),
            Instruction::Iterate { state, ref range, ref operands } => {
                self.iterate(state, range.as_ref(), operands)
            }
            Instruction::Next { state, item, done } => self.next(state, item, done as usize),
            Instruction::Jump(target) => self.jump(target as usize),
            Instruction::Branch { test, when, target } => {
                let holds = self.condition(test);
                self.branch(holds, when, target as usize);
            }
            Instruction::Compare { op, operands, when, target } => {
                let holds = self.compare(op, operands);
                self.branch(holds, when, target as usize);
            }
            Instruction::Expect { kind, test, target } => {
                let has_kind = match self.source(test, 0) {
                    Source::Typed(value) => self.ins().iconst(I8, i64::from(value.kind == kind)),
                    Source::At(place, _) => self.has_kind(place, kind),
                };
                self.release_moved([test]);
                self.branch(has_kind, false, target as usize);
            }
            Instruction::Return(result) => self.give_back(result),
            Instruction::Await { .. } => {
                let exit = self.exit_to(self.scope().pc, Reason::Before, false);
                self.leave_by(exit);
            }
            Instruction::Repeat { .. } => unreachable!("`repeat` closes each loop"),
        }
    }

    fn condition(&mut self, test: Operand) -> Word {
        let source = self.source(test, 0);
        if let Some(holds) = self.speculate(|this| this.typed_as(source, Kind::Bool)) {
            self.forget_plain(test);
            return holds.word();
        }
        self.pass(&[test], 0);
        self.slow_condition(1, |vm, values| operate::condition(vm, &values[0]))
    }

    pub(super) fn slow_condition(
        &mut self,
        count: usize,
        test: impl Fn(&hotfoot_script::Vm, &mut [Value]) -> hotfoot_script::Result<bool> + 'static,
    ) -> Word {
        self.slow_path(count, move |vm, values| test(vm, values).map(Value::Bool));
        let result = self.in_frame(0);
        self.load_payload(result, Kind::Bool).word()
    }

    /// Ends the use of an operand that is known to own nothing.
    pub(super) fn forget_plain(&mut self, operand: Operand) {
        if let Operand::Move(register) = operand {
            self.set_held(self.index(register), Held::Dead);
        }
    }

    fn give_back(&mut self, result: Operand) {
        if self.scopes.len() > 1 {
            return self.return_inlined(result);
        }
        if self.request.repeat.is_some() {
            let exit = self.exit_to(self.scope().pc, Reason::Before, false);
            return self.leave_by(exit);
        }
        let value = self.own(result, 0);
        self.put(value, Place { base: self.result, offset: 0, region: Region::Stack });
        if self.chunk().gives_this_back {
            let this = self.own(Operand::Move(0), 0);
            self.put(this, self.input(0));
        }
        (0..self.state.held.len()).for_each(|index| self.clear(index));
        let succeeded = self.ins().iconst(I32, 1);
        self.ins().return_(&[succeeded]);
        self.is_reachable = false;
    }

    fn edge_to(&mut self, target: usize) -> Block {
        let (block, state) = (self.builder.create_block(), self.state.clone());
        self.scope_mut().edges.entry(target).or_default().push(Edge { block, state });
        block
    }

    pub(super) fn jump(&mut self, target: usize) {
        let block = self.edge_to(target);
        self.leave_by(block);
    }

    pub(super) fn branch(&mut self, condition: Word, when: bool, target: usize) {
        if let Some(known) = self.known_integer(condition) {
            if (known != 0) == when {
                self.jump(target);
            }
            return;
        }
        let (taken, next) = (self.edge_to(target), self.builder.create_block());
        let [yes, no] = if when { [taken, next] } else { [next, taken] };
        self.ins().brif(condition, yes, &[], no, &[]);
        self.builder.switch_to_block(next);
        self.exit = None;
    }

    /// Merges the jumps to that position with what falls through to it.
    pub(super) fn arrive_at(&mut self, pc: usize) {
        if !self.scope().edges.contains_key(&pc) {
            return;
        }
        self.is_reachable.then(|| self.jump(pc));
        let mut edges = self.scope_mut().edges.remove(&pc).unwrap_or_default();
        (self.is_reachable, self.exit) = (true, None);
        if let [only] = &mut edges[..] {
            self.state = std::mem::take(&mut only.state);
            return self.builder.switch_to_block(only.block);
        }

        let (block, mut merged) = (self.builder.create_block(), edges[0].state.clone());
        merged.facts.retain(|fact| edges[1..].iter().all(|edge| edge.state.facts.contains(fact)));
        let mut varying = Vec::new();
        for (index, held) in merged.held.iter_mut().enumerate() {
            let all = || edges.iter().map(|edge| edge.state.held[index]);
            *held = match *held {
                _ if !self.is_live_at(pc, index) || all().any(|other| other == Held::Dead) => Held::Dead,
                Held::Typed { value, .. } if all().all(|other| other.kind() == Some(value.kind)) => {
                    let is_same = all()
                        .all(|other| matches!(other, Held::Typed { value: theirs, .. } if theirs == value));
                    varying.extend((!is_same).then_some(index));
                    Held::Typed {
                        value: if is_same { value } else { self.parameters_like(value, block) },
                        is_stored: all().all(|other| matches!(other, Held::Typed { is_stored: true, .. })),
                    }
                }
                _ => Held::Boxed,
            };
        }
        for edge in edges {
            self.builder.switch_to_block(edge.block);
            self.state = edge.state;
            self.hand_over(block, &merged.held, &varying);
        }
        self.builder.switch_to_block(block);
        (self.state, self.exit) = (merged, None);
    }

    /// The registers of the functions around an inlined one count as live.
    pub(super) fn is_live_at(&self, pc: usize, index: usize) -> bool {
        index
            .checked_sub(self.scope().base)
            .is_none_or(|register| self.chunk().live_at(pc).is_some_and(|live| live.contains(register)))
    }

    pub(super) fn parameters_like(&mut self, value: Typed, block: Block) -> Typed {
        let parameter = |word| {
            if word == no_word() {
                word
            } else {
                self.builder.append_block_param(block, self.builder.func.dfg.value_type(word))
            }
        };
        Typed { kind: value.kind, words: value.words.map(parameter) }
    }

    /// Jumps to a block that has the registers as `wanted`, with the words of the `varying` ones as its parameters.
    pub(super) fn hand_over(&mut self, block: Block, wanted: &[Held], varying: &[usize]) {
        for (index, wanted) in wanted.iter().enumerate() {
            match wanted {
                Held::Dead => self.clear(index),
                Held::Boxed => self.box_register(index),
                Held::Typed { is_stored: true, .. } => self.write_through(index),
                Held::Typed { .. } => {}
            }
        }
        let words = |&index: &usize| {
            if let Held::Typed { value, .. } = self.state.held[index] { value } else { Typed::unit() }
                .used_words()
        };
        let words: Vec<BlockArg> = varying.iter().flat_map(words).map(Into::into).collect();
        self.ins().jump(block, &words);
    }
}
