//! Gives the IR's values WebAssembly's locals, by linear scan. A browser's first code has a stack slot for each local, so
//! one for each value would overflow the stack in a recursion.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cranelift_codegen::entity::{EntitySet, SecondaryMap};
use cranelift_codegen::ir::{self, BlockCall, Function, Inst, Opcode, Value, types};
use wasm_encoder::ValType;

use super::order::Order;

pub(super) const TYPES: [ValType; 3] = [ValType::I32, ValType::I64, ValType::F64];

/// The index in [`TYPES`]. A byte is held in 32 bits, zero-extended.
pub(super) fn class_of(ty: ir::Type) -> usize {
    [types::I64, types::F64].iter().position(|&wide| wide == ty).map_or(0, |index| index + 1)
}

/// The instruction that makes a value, if it is done again at each use and so needs no local.
pub(super) fn rematerialized(function: &Function, value: Value) -> Option<Inst> {
    let is_cheap = |&inst: &Inst| {
        matches!(function.dfg.insts[inst].opcode(), Opcode::Iconst | Opcode::F64const | Opcode::StackAddr)
    };
    function.dfg.value_def(value).inst().filter(is_cheap)
}

pub(super) fn jumps(function: &Function, inst: Inst) -> &[BlockCall] {
    function.dfg.insts[inst].branch_destination(&function.dfg.jump_tables, &function.dfg.exception_tables)
}

/// Each parameter of a jump's target, with the value that it is given.
pub(super) fn moves(function: &Function, jump: BlockCall) -> impl Iterator<Item = (Value, Value)> {
    let lists = &function.dfg.value_lists;
    let given = jump.args(lists).filter_map(|argument| argument.as_value());
    function.dfg.block_params(jump.block(lists)).iter().copied().zip(given)
}

fn has_effect(function: &Function, inst: Inst) -> bool {
    let opcode = function.dfg.insts[inst].opcode();
    opcode.is_terminator() || opcode.is_call() || opcode.can_store()
}

pub(super) struct Locals {
    /// The values that something with an effect depends on. The rest is dead code.
    live: EntitySet<Value>,
    index: SecondaryMap<Value, Option<u32>>,
    /// Those after the parameters and the frame's address.
    pub types: Vec<ValType>,
}

impl Locals {
    /// The local that follows the parameters holds the frame's address.
    pub fn assign(function: &Function, order: &Order) -> Self {
        let mut this =
            Self { live: live_values(function, order), index: SecondaryMap::new(), types: Vec::new() };
        let parameters = function.dfg.block_params(order.blocks[0]);
        parameters.iter().zip(0..).for_each(|(&parameter, index)| this.index[parameter] = Some(index));

        let mut intervals = this.intervals(function, order);
        intervals
            .retain(|&(_, value)| !parameters.contains(&value) && rematerialized(function, value).is_none());
        intervals.sort_unstable();
        let mut taken = TYPES.map(|_| BinaryHeap::<Reverse<(usize, u32)>>::new());
        for ((start, end), value) in intervals {
            let class = class_of(function.dfg.value_type(value));
            let is_free = taken[class].peek().is_some_and(|earliest| earliest.0.0 < start);
            let local = is_free.then(|| taken[class].pop()).flatten().map_or_else(
                || {
                    this.types.push(TYPES[class]);
                    (parameters.len() + this.types.len()) as u32
                },
                |free| free.0.1,
            );
            taken[class].push(Reverse((end, local)));
            this.index[value] = Some(local);
        }
        this
    }

    pub fn of(&self, value: Value) -> Option<u32> {
        self.index[value]
    }

    pub fn is_needed(&self, function: &Function, inst: Inst) -> bool {
        has_effect(function, inst) || function.dfg.inst_results(inst).iter().any(|&it| self.live.contains(it))
    }

    /// The first and the last position at which each value is held. One that a loop takes from outside is held to its end.
    fn intervals(&self, function: &Function, order: &Order) -> Vec<((usize, usize), Value)> {
        let mut starts = vec![0];
        for &block in &order.blocks {
            starts.push(starts[starts.len() - 1] + function.layout.block_insts(block).count());
        }
        let mut spans = SecondaryMap::<Value, Option<(usize, usize)>>::new();
        let mut hold = |value: Value, at: usize| {
            spans[value] = Some(spans[value].map_or((at, at), |(start, end)| (start.min(at), end.max(at))));
        };
        let home = |value: Value| match function.dfg.value_def(value) {
            ir::ValueDef::Param(block, _) => order.place[block],
            made => {
                made.inst().and_then(|inst| function.layout.inst_block(inst)).map_or(0, |it| order.place[it])
            }
        };
        for (index, &block) in order.blocks.iter().enumerate() {
            for (inst, at) in function.layout.block_insts(block).zip(starts[index]..) {
                if !self.is_needed(function, inst) {
                    continue;
                }
                let moved = jumps(function, inst).iter().flat_map(|&jump| moves(function, jump));
                let (written, given): (Vec<_>, Vec<_>) =
                    moved.filter(|&(to, _)| self.live.contains(to)).unzip();
                written.iter().chain(function.dfg.inst_results(inst)).for_each(|&value| hold(value, at));
                for &value in given.iter().chain(function.dfg.inst_args(inst)) {
                    let outer = order.loops_around(index).find(|blocks| !blocks.contains(&home(value)));
                    hold(value, outer.map_or(at, |blocks| starts[blocks.end() + 1]));
                }
            }
        }
        spans.iter().filter_map(|(value, span)| Some(((*span)?, value))).collect()
    }
}

fn live_values(function: &Function, order: &Order) -> EntitySet<Value> {
    let (mut sources, mut wanted) = (SecondaryMap::<Value, Vec<Value>>::new(), Vec::new());
    for inst in order.blocks.iter().flat_map(|&block| function.layout.block_insts(block)) {
        wanted.extend(function.dfg.inst_args(inst).iter().filter(|_| has_effect(function, inst)));
        for (parameter, given) in jumps(function, inst).iter().flat_map(|&jump| moves(function, jump)) {
            sources[parameter].push(given);
        }
    }
    let mut live = EntitySet::new();
    while let Some(value) = wanted.pop() {
        if live.insert(value) {
            wanted.extend(
                function
                    .dfg
                    .value_def(value)
                    .inst()
                    .map_or(&sources[value][..], |it| function.dfg.inst_args(it)),
            );
        }
    }
    live
}
