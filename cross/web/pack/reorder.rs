//! Puts like functions next to each other, and drops the names. Gzip looks back only 32 kB, so it packs that order a
//! tenth smaller than wasm-bindgen's, which is by size.

use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, CustomSectionReader, FunctionSectionReader, Parser};

use crate::functions::Functions;

/// How many of the functions before it a function should resemble.
const LOOK_BACK: usize = 3;
/// A shingle that more functions than this have tells nothing about them.
const MAX_OWNERS: usize = 40;
/// No locals, `unreachable` and `end`.
const TRAP: [u8; 3] = [0, 0, 0x0b];

type Outcome<T = ()> = Result<T, reencode::Error<Infallible>>;

/// The hashes of a quarter of the runs of eight bytes, chosen by their content.
fn shingles(code: &[u8]) -> Vec<u32> {
    let hash = |run: &[u8; 8]| (u64::from_le_bytes(*run).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32;
    let mut hashes: Vec<_> = code.array_windows().map(hash).filter(|hash| hash >> 30 == 0).collect();
    hashes.sort_unstable();
    hashes.dedup();
    hashes
}

/// Orders greedily: the next function is the one that shares most with the last few, or else the next by name.
pub fn by_likeness(module: &[u8], functions: &Functions, is_unused: &[bool]) -> Vec<usize> {
    let mut by_name: Vec<_> = (0..functions.all.len()).filter(|&index| !is_unused[index]).collect();
    by_name.sort_by_key(|&index| functions.all[index].name.trim_start_matches(['<', '&']));
    let shingles: Vec<_> = functions.all.iter().map(|it| shingles(&module[it.body.clone()])).collect();
    let mut owners = HashMap::<u32, Vec<usize>>::new();
    for &index in &by_name {
        shingles[index].iter().for_each(|&shingle| owners.entry(shingle).or_default().push(index));
    }
    owners.retain(|_, owners| owners.len() <= MAX_OWNERS);
    let (mut order, mut is_placed, mut by_name) =
        (Vec::<usize>::new(), is_unused.to_vec(), by_name.into_iter());
    loop {
        let mut recent: Vec<_> =
            order.iter().rev().take(LOOK_BACK).flat_map(|&index| &shingles[index]).collect();
        recent.sort_unstable();
        recent.dedup();
        let sharers = recent.into_iter().filter_map(|shingle| owners.get(shingle)).flatten();
        let mut sharers: Vec<_> = sharers.copied().filter(|&index| !is_placed[index]).collect();
        sharers.sort_unstable();
        let share = |run: &&[usize]| (run.len() << 12) / (shingles[run[0]].len() + 8);
        let likest = sharers.chunk_by(usize::eq).max_by_key(share).map(|run| run[0]);
        let Some(next) = likest.or_else(|| by_name.find(|&index| !is_placed[index])) else { break };
        is_placed[next] = true;
        order.push(next);
    }
    order.extend((0..is_unused.len()).filter(|&index| is_unused[index]));
    order
}

/// `order` has the old index of each function. The unused ones become traps.
pub fn apply(module: &[u8], imported: usize, order: &[usize], is_unused: &[bool]) -> Outcome<Vec<u8>> {
    let mut new_indices: Vec<_> = (0..(imported + order.len()) as u32).collect();
    order.iter().enumerate().for_each(|(new, &old)| new_indices[imported + old] = (imported + new) as u32);
    let mut sorted = Module::new();
    Reorder { order, is_unused, new_indices }.parse_core_module(&mut sorted, Parser::new(0), module)?;
    Ok(sorted.finish())
}

struct Reorder<'a> {
    order: &'a [usize],
    is_unused: &'a [bool],
    /// By old index in the module.
    new_indices: Vec<u32>,
}

impl Reencode for Reorder<'_> {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Outcome<u32> {
        Ok(self.new_indices[old as usize])
    }

    fn parse_function_section(&mut self, to: &mut FunctionSection, from: FunctionSectionReader) -> Outcome {
        let types = from.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.iter().for_each(|&old| _ = to.function(types[old]));
        Ok(())
    }

    fn parse_code_section(&mut self, to: &mut CodeSection, from: CodeSectionReader) -> Outcome {
        let bodies = from.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &old in self.order {
            if self.is_unused[old] {
                to.raw(&TRAP);
            } else {
                self.parse_function_body(to, bodies[old].clone())?;
            }
        }
        Ok(())
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Outcome {
        Ok(())
    }
}
