//! Type feedback: what the interpreter has met in a function. Notes only ever widen.

use smallvec::SmallVec;

use crate::Kinds;

#[derive(Clone, Default)]
pub struct Notes {
    pub inputs: Vec<Kinds>,
    pub instructions: Vec<Note>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Note {
    pub has_run: bool,
    operands: SmallVec<[Kinds; 4]>,
    /// One for each step of a path that was reached.
    passages: SmallVec<[Passage; 2]>,
    /// What was at the end of the path, or in the variable or cell that it works on.
    pub end: Kinds,
    pub result: Kinds,
    /// How often a change to the end of the path would have had to copy something, up to [`Note::OFTEN`].
    pub copies: u8,
    /// How often code that was compiled on this very note has had to give up here.
    pub setbacks: u8,
}

/// One step of a path.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Passage {
    /// What the step was taken in.
    pub kinds: Kinds,
    /// The first few shapes that the name was found in, each with its slot there.
    pub records: [Option<(u32, u32)>; 4],
    /// Whether there were more, or tables, or maps without the name.
    pub is_megamorphic: bool,
    /// Whether it has been anything but an item, component or field that was there.
    pub is_missed: bool,
    pub counts_from_end: bool,
}

impl Note {
    /// Once is usual: a literal is shared until its first change.
    pub const OFTEN: u8 = 2;

    /// In the order of [`Instruction::operands`](crate::bytecode::Instruction::operands).
    pub fn operand(&self, index: usize) -> Kinds {
        self.operands.get(index).copied().unwrap_or_default()
    }

    pub fn passage(&self, index: usize) -> Passage {
        self.passages.get(index).copied().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn operand_mut(&mut self, index: usize) -> &mut Kinds {
        grown_to(&mut self.operands, index)
    }

    #[inline]
    pub(crate) fn passage_mut(&mut self, index: usize) -> &mut Passage {
        grown_to(&mut self.passages, index)
    }
}

#[inline]
fn grown_to<A: smallvec::Array<Item: Default>>(list: &mut SmallVec<A>, index: usize) -> &mut A::Item {
    if list.len() <= index {
        list.resize_with(index + 1, Default::default);
    }
    &mut list[index]
}
