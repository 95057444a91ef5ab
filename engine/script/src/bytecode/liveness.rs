//! Liveness analysis: each register's last use becomes a move, and one that dies unused is cleared.

use rhai::Position;

use super::{Block, Instruction, Operand, Register, Registers};

/// What a block's `catch` needs, and what is live at its end.
fn needs(block: &Block, live: &[Registers], always: &Registers) -> (Registers, Registers) {
    let mut kept =
        block.handler.map_or_else(|| always.clone(), |handler| live[handler.target as usize].clone());
    block.handler.inspect(|handler| kept.remove(handler.caught as usize));
    let mut at_end = kept.clone();
    block.successors.iter().for_each(|&next| at_end.union_with(&live[next]));
    (kept, at_end)
}

/// The live registers at the start of each block. Those in `always` are live everywhere.
pub(super) fn live_in(blocks: &mut [Block], always: &Registers) -> Vec<Registers> {
    let mut live = vec![always.clone(); blocks.len()];
    let mut is_settled = false;
    while !std::mem::replace(&mut is_settled, true) {
        for (index, block) in blocks.iter_mut().enumerate().rev() {
            let (kept, mut now) = needs(block, &live, always);
            block
                .code
                .iter_mut()
                .rev()
                .for_each(|(instruction, _)| step_back(instruction, &mut now, &kept, |_| {}));
            is_settled &= now == live[index];
            live[index] = now;
        }
    }
    live
}

/// Gives what [`live_in`] does.
pub(super) fn move_and_clear(blocks: &mut [Block], inputs: usize, always: &Registers) -> Vec<Registers> {
    let live = live_in(blocks, always);

    // What may hold a value on the way into each block.
    let mut arriving = vec![always.clone(); blocks.len()];
    arriving[0].insert_range(0..inputs);
    for block in blocks.iter_mut() {
        let (kept, mut now) = needs(block, &live, always);
        block.handler.inspect(|handler| arriving[handler.target as usize].insert(handler.caught as usize));
        let (mut at_end, mut code) = (now.clone(), Vec::new());
        for (mut instruction, position) in block.code.drain(..).rev() {
            let mut dead = Vec::new();
            step_back(&mut instruction, &mut now, &kept, |register| dead.push(register));
            match instruction.ends_block() {
                true => at_end.extend(dead.into_iter().map(|register| register as usize)),
                false => code.extend(clear(dead)),
            }
            code.push((instruction, position));
        }
        block.code.extend(code.into_iter().rev());
        block.successors.iter().for_each(|&next| arriving[next].union_with(&at_end));
    }
    for ((block, arriving), live) in blocks.iter_mut().zip(arriving).zip(&live) {
        block
            .code
            .splice(0..0, clear(arriving.difference(live).map(|register| register as Register).collect()));
    }
    live
}

fn clear(dead: Vec<Register>) -> Option<(Instruction, Position)> {
    (!dead.is_empty()).then(|| (Instruction::Clear(dead.into()), Position::NONE))
}

/// Turns what is live after the instruction into what is live before it. `unused` gets what it leaves in dead registers.
fn step_back(
    instruction: &mut Instruction,
    live: &mut Registers,
    kept: &Registers,
    mut unused: impl FnMut(Register),
) {
    let (written, changed) = (instruction.written(), instruction.changed());
    written
        .clone()
        .chain(changed.clone())
        .filter(|&register| !live.contains(register as usize))
        .for_each(&mut unused);
    written.for_each(|register| live.set(register as usize, kept.contains(register as usize)));
    changed.for_each(|register| live.insert(register as usize));
    if let Instruction::Await { to, variables, .. } = instruction {
        variables
            .iter()
            .filter(|&&register| !live.put(register as usize) && register != *to)
            .copied()
            .for_each(unused);
    }
    for operand in instruction.operands_mut().rev() {
        if let Some(register) = operand.register() {
            *operand =
                if live.put(register as usize) { Operand::Copy(register) } else { Operand::Move(register) };
        }
    }
}
