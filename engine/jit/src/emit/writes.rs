//! Following a path to change what is at its end, in place.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;
use hotfoot_script::bytecode::{Operation, Register, Root};
use hotfoot_script::ir::{BinaryOp, Op};
use hotfoot_script::vm::Note;
use hotfoot_script::{Array, Kind, Kinds, Map, Value, limits, offsets};

use super::facts::{Effect, Fact};
use super::memory::{Place, Region};
use super::reads::Accessor;
use super::state::{Held, Source, Typed};
use super::{Emitter, Word};
use crate::runtime;

/// What a path has led to, where it may be changed.
struct Reached {
    /// If it is a register's own value, that register's place in the frame.
    register: Option<usize>,
    value: Source,
    /// The arrays and maps on the way, which are now unique.
    containers: Vec<Word>,
}

impl Emitter<'_> {
    /// Goes that many steps along the path. A node is a handle, so whatever leads to one is only read.
    fn reach(&mut self, operation: &Operation, steps: usize) -> Option<Reached> {
        let accessors = self.accessors(operation);
        let last_node = (0..steps).rfind(|&step| self.note.passage(step).kinds.contains(Kind::Node));
        let is_plain = |step| !self.note.passage(step).is_missed;
        let first = last_node.map_or(0, |node| node + 1);
        let register = match operation.root {
            _ if !(last_node.unwrap_or(0)..steps).all(is_plain) => return None,
            _ if last_node.is_some_and(|node| !self.note.passage(node).kinds.is_only(Kind::Node)) => {
                return None;
            }
            _ if first > 0 => None,
            Root::Variable(variable) => Some(self.index(variable)).filter(|_| !operation.is_in_cell),
            Root::Field(_) if operation.site.op.changes_root() => None,
            _ => return None,
        };
        let mut reached = Reached {
            register,
            value: self.follow(operation, first, self.note.end)?,
            containers: Vec::new(),
        };
        if first > 0 && !matches!(reached.value, Source::At(Place { region: Region::Field(None), .. }, _)) {
            return None;
        }
        for (step, &accessor) in accessors.iter().enumerate().take(steps).skip(first) {
            let container = self.unique(&mut reached, false)?;
            let place = self.item(container, accessor, self.note.passage(step))?;
            if place.region == Region::Slot(None) {
                let is_missing = self.is_missing(place.base);
                self.forbid(is_missing);
            }
            (reached.register, reached.value) = (None, self.at(place, self.met_after(operation, step + 1)));
        }
        Some(reached)
    }

    /// Makes the array or map that was reached its holder's alone. With `grows`, it has room for another item too.
    fn unique(&mut self, reached: &mut Reached, grows: bool) -> Option<Typed> {
        let mut container =
            self.typed(reached.value).filter(|value| matches!(value.kind, Kind::Array | Kind::Map))?;
        let is_unique = |this: &mut Self| {
            let holders = this.load(this.pointer, container.word(), offsets::COUNT);
            this.ins().icmp_imm_s(IntCC::Equal, holders, 1)
        };
        let may_copy = self.note.copies >= Note::OFTEN && !self.knows(Fact::Unique(container));
        if !may_copy {
            self.establish(Fact::Unique(container), is_unique);
        }
        let mut needs = Vec::new();
        if may_copy {
            let is_unique = is_unique(self);
            needs.push(self.ins().bxor_imm_u(is_unique, 1));
            self.suffer(Effect::Shared(None));
        }
        if grows {
            let [length, capacity] =
                [offsets::LENGTH, offsets::CAPACITY].map(|offset| self.load(I32, container.word(), offset));
            needs.push(self.ins().icmp(IntCC::Equal, length, capacity));
        }
        if let Some(is_needed) = needs.into_iter().reduce(|a, b| self.ins().bor(a, b)) {
            let [pointer] = self.when(is_needed, [container.word()], |this| {
                let (function, more) = (
                    if container.kind == Kind::Map {
                        runtime::unshare as *const ()
                    } else {
                        runtime::reserve as *const ()
                    },
                    this.size(grows.into()),
                );
                [this.call(
                    function,
                    &[container.word(), more][..1 + usize::from(container.kind == Kind::Array)],
                    Some(this.pointer),
                )]
            });
            container = self.moved(reached, Typed::new(container.kind, pointer));
        }
        reached.containers.push(container.word());
        Some(container)
    }

    /// The container that was reached may be elsewhere now, and is unique.
    fn moved(&mut self, reached: &mut Reached, container: Typed) -> Typed {
        self.overwrite(reached, Source::Typed(container));
        self.learn(Fact::Unique(container));
        container
    }

    /// Without releasing what was there.
    fn overwrite(&mut self, reached: &mut Reached, value: Source) {
        match (reached.register, reached.value) {
            (Some(register), _) => {
                self.set_held(register, Held::Dead);
                self.define(register, value);
                reached.value = self.source_at(register, value.kinds());
            }
            (_, Source::At(place, _)) => self.put(value, place),
            _ => unreachable!("only a register holds a value unboxed"),
        }
    }

    pub(super) fn assign(&mut self, operation: &Operation) {
        let Op::Assign(_, op) = operation.site.op else { unreachable!("it is an assignment") };
        let is_itself = matches!(operation.root, Root::Variable(variable) if operation.operands[0].register() == Some(variable));
        let attempt = |this: &mut Self| match this.property_step(operation) {
            Some(step) => this.set_property(operation, step, op),
            _ if is_itself => None,
            _ => this.assign_quickly(operation, op),
        };
        if self.speculate(attempt).is_none() {
            self.operate(operation, None, Kind::Unit.only());
        }
    }

    fn assign_quickly(&mut self, operation: &Operation, op: Option<BinaryOp>) -> Option<()> {
        let (steps, operand) = (operation.steps().len(), self.source(operation.operands[0], 0));
        let last = self.accessors(operation).pop().map(|accessor| (accessor, self.note.passage(steps - 1)));
        let (mut reached, calculated) = match last {
            Some((Accessor::Member(member), passage)) if passage.kinds.is_only(Kind::Vector) => {
                let reached = self.reach(operation, steps - 1)?;
                let vector = self.typed_as(reached.value, Kind::Vector)?;
                (reached, Some(self.with_component(vector, member.axis?, op, operand)?))
            }
            Some((Accessor::Index(key), passage))
                if passage.is_missed && passage.kinds.is_only(Kind::Map) && op.is_none() =>
            {
                return self.insert(operation, key, operand);
            }
            _ => {
                let reached = self.reach(operation, steps)?;
                let calculated = match op {
                    Some(op) => Some(self.calculate(op, reached.value, operand)?),
                    None => None,
                };
                (reached, calculated)
            }
        };
        let mut value = calculated.map_or(operand, Source::Typed);
        if let Source::At(place @ Place { region: Region::Field(field), .. }, held) = reached.value {
            value = Source::Typed(self.fit(place, field, held, value)?);
        }
        let depth = if reached.containers.is_empty() { None } else { self.depth(value) };
        let old = match reached.value {
            _ if calculated.is_some() => Source::Typed(Typed::unit()),
            Source::At(place, kinds) if let Some(kind) = kinds.single().filter(|kind| !kind.owns()) => {
                self.expect(place, kind);
                Source::Typed(Typed::unit())
            }
            old => self.unboxed(old),
        };
        if calculated.is_none() {
            self.own(operation.operands[0], 0);
        }
        self.release(old);
        self.overwrite(&mut reached, value);
        self.deepen(&reached.containers, depth);
        self.release_moved(operation.all_operands());
        Some(())
    }

    /// The vector after an assignment to one component.
    pub(super) fn with_component(
        &mut self,
        mut vector: Typed,
        axis: usize,
        op: Option<BinaryOp>,
        operand: Source,
    ) -> Option<Typed> {
        let before = Source::Typed(Typed::new(Kind::Float, vector.words[axis]));
        let after = op.map_or(Some(operand), |op| self.calculate(op, before, operand).map(Source::Typed))?;
        vector.words[axis] = self.float(after)?;
        Some(vector)
    }

    /// What a field holds when it is given the value: a float stays a float, and a tunable keeps its type.
    fn fit(&mut self, place: Place, field: Option<usize>, held: Kinds, value: Source) -> Option<Typed> {
        let value = self.typed(value)?;
        let is_free = field.is_some_and(|field| self.instance.unit().fields[field].tunable.is_none());
        if is_free && !matches!(value.kind, Kind::Int | Kind::Text) {
            return Some(value);
        }
        let held = held
            .single()
            .filter(|&held| held == value.kind || (held, value.kind) == (Kind::Float, Kind::Int))?;
        self.expect(place, held);
        if held == value.kind {
            Some(value)
        } else {
            self.float(Source::Typed(value)).map(|float| Typed::new(held, float))
        }
    }

    /// `map[key] = value`, where the key may be new.
    fn insert(&mut self, operation: &Operation, key: Source, value: Source) -> Option<()> {
        let mut reached = self.reach(operation, operation.steps().len() - 1)?;
        let map = self.unique(&mut reached, false).filter(|map| map.kind == Kind::Map)?;
        let (found, depth, length) =
            (self.look_up(map.word(), key), self.depth(value), self.length_with_room(map));
        let is_missing = self.is_missing(found);
        let [pointer, base] = self.when(is_missing, [map.word(), found], |this| {
            let key = this.lend(key);
            let grown = this.call(runtime::add_key as *const (), &[map.word(), key], Some(this.pointer));
            let last = this.item_address(grown, length);
            [grown, this.ins().iadd_imm_s(last, Map::SLOTS as i64)]
        });
        self.suffer(Effect::Resized);
        self.moved(&mut reached, Typed::new(Kind::Map, pointer));
        *reached.containers.last_mut()? = pointer;
        let (place, value) =
            (Place { base, offset: 0, region: Region::Slot(None) }, self.own(operation.operands[0], 0));
        self.release(Source::At(place, Kinds::ANY));
        self.put(value, place);
        self.deepen(&reached.containers, depth);
        self.release_moved(operation.all_operands());
        Some(())
    }

    fn length_with_room(&mut self, container: Typed) -> Word {
        let length = self.length(container);
        let has_room = self.ins().icmp_imm_u(IntCC::UnsignedLessThan, length, limits::ITEMS as i64);
        self.require(has_room);
        length
    }

    fn set_length(&mut self, array: Typed, length: Word) {
        let length = self.ins().ireduce(I32, length);
        self.store(length, array.word(), offsets::LENGTH);
        self.suffer(Effect::Resized);
    }

    pub(super) fn push(&mut self, to: Option<Register>, operation: &Operation) -> Option<()> {
        let (number, &operand) = operation.operands.iter().enumerate().next_back()?;
        if matches!(operation.root, Root::Variable(variable) if operand.register() == Some(variable)) {
            return None;
        }
        let (item, mut reached) =
            (self.source(operand, number), self.reach(operation, operation.steps().len())?);
        let before = self.typed_as(reached.value, Kind::Array)?;
        let (length, depth) = (self.length_with_room(before), self.depth(item));
        let array = self.unique(&mut reached, true)?;
        let (base, item) = (self.item_address(array.word(), length), self.own(operand, number));
        self.put(item, Place { base, offset: Array::ITEMS, region: Region::Stack });
        let longer = self.ins().iadd_imm_s(length, 1);
        self.set_length(array, longer);
        self.deepen(&reached.containers, depth);
        self.conclude(to, Source::Typed(Typed::unit()), operation.all_operands());
        Some(())
    }

    pub(super) fn pop(&mut self, to: Option<Register>, operation: &Operation) -> Option<()> {
        let mut reached = self.reach(operation, operation.steps().len())?;
        let array = self.unique(&mut reached, false).filter(|array| array.kind == Kind::Array)?;
        let length = self.length(array);
        self.require(length);
        let last = self.ins().iadd_imm_s(length, -1);
        let base = self.item_address(array.word(), last);
        let item = self.unboxed(Source::At(
            Place { base, offset: Array::ITEMS, region: Region::Stack },
            self.note.result,
        ));
        let item = self.set_aside(item);
        self.set_length(array, last);
        // Another item may take its place, without a store that facts would hear of.
        self.suffer(Effect::Stored(Region::Item, None));
        self.release_moved(operation.all_operands());
        match to {
            Some(to) => self.define(self.index(to), item),
            None => self.release(item),
        }
        Some(())
    }

    /// Moves the item out, if that saves a copy and makes none.
    pub(super) fn take(&mut self, to: Register, operation: &Operation) {
        let is_through_node =
            (0..operation.steps().len()).any(|step| self.note.passage(step).kinds.contains(Kind::Node));
        let attempt = |this: &mut Self| {
            let mut reached = this.reach(operation, operation.steps().len())?;
            let item = this.typed(reached.value)?;
            this.overwrite(&mut reached, Source::Typed(Typed::unit()));
            this.release_moved(operation.all_operands());
            this.define(this.index(to), Source::Typed(item));
            Some(())
        };
        if (self.note.has_run && !self.note.result.meets(Kinds::OWNING)) || is_through_node {
            return self.read(to, operation);
        }
        if self.note.copies >= Note::OFTEN || self.speculate(attempt).is_none() {
            let site = operation.site.clone();
            let Root::Variable(variable) = operation.root else { return self.read(to, operation) };
            let before = self.held(variable).kind();
            self.pass(&operation.operands, 1);
            self.slow_path_on::<1>(
                variable,
                1 + operation.operands.len(),
                move |vm, values: &mut [Value]| {
                    let (root, indices) = values.split_at_mut(1);
                    hotfoot_script::operate::take(vm, &site, &mut root[0], indices)
                },
            );
            before.inspect(|&kind| self.unbox_register(self.index(variable), kind));
            self.take_result(Some(to), Kinds::ANY);
        }
    }
}
