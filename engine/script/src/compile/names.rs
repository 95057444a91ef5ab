//! Finding `unit.hp` in a map without a search. The small maps that pass one place in a script mostly have the
//! same keys, so the place remembers where its key was last time and looks there first.

use std::cell::Cell;
use std::rc::Rc;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{BlockArg, InstBuilder};
use rhai::ImmutableString;

use super::branching::Exit;
use super::emitter::Emitter;
use super::operand::Register;
use super::shortcuts;
use crate::value::Key;
use crate::value::layout::{ITEM_BYTES, KEY_BYTES, MapLayout};

impl Emitter<'_, '_> {
    /// The address of a map's item, or 0. `name` outlives the code.
    pub fn look_up_name(&mut self, map: Register, name: &ImmutableString) -> Register {
        let key = self.pointer(name);
        let quick = self.subject.layout.small_map.zip(Key::of(name).words_in_place());
        let Some((layout, words)) = quick.filter(|_| !self.cold) else {
            return self.call_for_word(shortcuts::map_item as *const (), &[map, key]);
        };
        let last_place = Rc::new(Cell::new(0usize));
        let remembered = self.pointer(Rc::as_ptr(&last_place));
        self.pass.kept.push(last_place);

        let (after, mut elsewhere) = (self.block(), Exit::default());
        let found = self.builder.append_block_param(after, I64);
        let place = self.load(I64, remembered, 0);
        let item = self.item_if_key_is(map, layout, place, &words, &mut elsewhere);
        self.ins().jump(after, &[BlockArg::Value(item)]);
        if let Some(elsewhere) = elsewhere.0 {
            self.in_cold(elsewhere, |this| {
                let item =
                    this.call_for_word(shortcuts::map_item_noting as *const (), &[map, key, remembered]);
                this.ins().jump(after, &[BlockArg::Value(item)]);
            });
        }
        self.enter(after);
        found
    }

    fn item_if_key_is(
        &mut self,
        map: Register,
        layout: MapLayout,
        place: Register,
        words: &[(u64, u64)],
        otherwise: &mut Exit,
    ) -> Register {
        let length = self.load(I64, map, layout.length);
        let is_within = self.ins().icmp(IntCC::UnsignedLessThan, place, length);
        self.require(is_within, otherwise);
        let height = self.load(I64, map, layout.height);
        self.forbid(height, otherwise);

        let leaf = self.load(I64, map, layout.root);
        let offset = self.ins().imul_imm_s(place, KEY_BYTES);
        let key = self.ins().iadd(leaf, offset);
        for (index, &(word, mask)) in words.iter().enumerate() {
            let (held, mask) = (self.load(I64, key, layout.keys + 8 * index as i32), self.word(mask as i64));
            let held = self.ins().band(held, mask);
            self.require_equal(held, word as i64, otherwise);
        }
        let offset = self.ins().imul_imm_s(place, ITEM_BYTES);
        let item = self.ins().iadd(leaf, offset);
        self.ins().iadd_imm_s(item, i64::from(layout.values))
    }
}
