//! Following a path to read what is at its end.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use hotfoot_script::bytecode::{Operand, Operation, Register, Root};
use hotfoot_script::ir::{Member, Step};
use hotfoot_script::{Instance, Kind, Kinds};

use super::Emitter;
use super::facts::{Fact, Question};
use super::memory::{Place, Region, VALUE};
use super::state::{Source, Typed};
use crate::runtime;

/// One step of a path, with its index.
#[derive(Clone, Copy)]
pub(super) enum Accessor<'o> {
    Member(&'o Member),
    Index(Source),
}

impl Emitter<'_> {
    pub(super) fn node(&mut self) -> Typed {
        Typed::new(Kind::Node, self.load_fixed(I64, self.this, Instance::NODE_OFFSET))
    }

    pub(super) fn field(&mut self, index: usize) -> Place {
        if self
            .find_fact(|fact| matches!(fact, Fact::Initialized(last) if last >= index).then_some(()))
            .is_none()
        {
            self.establish(Fact::Initialized(index), |this| {
                let first_waiting = this.load(I32, this.this, Instance::FIRST_WAITING_OFFSET);
                this.ins().icmp_imm_u(IntCC::UnsignedGreaterThan, first_waiting, index as i64)
            });
        }
        Place { base: self.fields, offset: index * VALUE, region: Region::Field(Some(index)) }
    }

    pub(super) fn inside_cell(&mut self, cell: Typed) -> Place {
        let base = self.answer(Question::Cell(cell.word()), |this| {
            let cell = this.lend(Source::Typed(cell));
            this.call(runtime::slot_of_cell as *const (), &[cell], Some(this.pointer))
        });
        Place { base, offset: 0, region: Region::Cell }
    }

    pub(super) fn get_cell(&mut self, to: Register, cell: Operand) {
        let found = self.speculate(|this| {
            let source = this.source(cell, 0);
            let cell = this.typed_as(source, Kind::Cell)?;
            let place = this.inside_cell(cell);
            Some(this.unboxed(this.at(place, this.note.end)))
        });
        if let Some(found) = found {
            return self.conclude(Some(to), found, [cell]);
        }
        self.pass(&[cell], 0);
        self.slow_path(1, |_, values| Ok(values[0].take().into_content()));
        self.take_result(Some(to), Kinds::ANY);
    }

    pub(super) fn unboxed(&mut self, source: Source) -> Source {
        self.typed(source).map_or(source, Source::Typed)
    }

    pub(super) fn read(&mut self, to: Register, operation: &Operation) {
        match self.speculate(|this| this.follow(operation, operation.steps().len(), this.note.result)) {
            Some(found) => {
                let found = self.unboxed(found);
                self.conclude(Some(to), found, operation.all_operands());
            }
            None => self.operate(operation, Some(to), Kinds::ANY),
        }
    }

    pub(super) fn accessors<'o>(&mut self, operation: &'o Operation) -> Vec<Accessor<'o>> {
        let mut indices =
            operation.operands.iter().enumerate().skip(operation.operands.len() - operation.indices().len());
        let accessor = |step: &'o Step| match (
            step,
            matches!(step, Step::Index { .. }).then(|| indices.next()).flatten(),
        ) {
            (Step::Member(member), _) => Accessor::Member(member),
            (_, index) => Accessor::Index(
                index.map_or(Source::Typed(Typed::unit()), |(number, &index)| self.source(index, number)),
            ),
        };
        operation.steps().iter().map(accessor).collect()
    }

    /// What has been met after that many steps of the path.
    pub(super) fn met_after(&self, operation: &Operation, steps: usize) -> Kinds {
        if steps < operation.steps().len() { self.note.passage(steps).kinds } else { self.note.end }
    }

    pub(super) fn root(&mut self, operation: &Operation) -> Option<Source> {
        let kinds = self.met_after(operation, 0);
        let source = match operation.root {
            Root::None => return None,
            Root::Value(Operand::Copy(register) | Operand::Move(register)) | Root::Variable(register) => self
                .source_at(
                    self.index(register),
                    if operation.is_in_cell { Kind::Cell.only() } else { kinds },
                ),
            Root::Value(constant) => self.source(constant, 0),
            Root::This => Source::Typed(self.node()),
            Root::Field(index) => {
                let place = self.field(index);
                self.at(place, kinds)
            }
        };
        if !source.kinds().is_only(Kind::Cell) {
            return Some(source);
        }
        let cell = self.typed(source)?;
        let place = self.inside_cell(cell);
        Some(self.at(place, kinds))
    }

    /// What is after that many steps of the path. If that is all of them, `at_end` is what it has been.
    pub(super) fn follow(&mut self, operation: &Operation, steps: usize, at_end: Kinds) -> Option<Source> {
        let mut source = self.root(operation)?;
        for (number, accessor) in self.accessors(operation).into_iter().enumerate().take(steps) {
            let (container, passage) = (self.typed(source)?, self.note.passage(number));
            let expected = if number + 1 == operation.steps().len() {
                at_end
            } else {
                self.met_after(operation, number + 1)
            };
            source = match (container.kind, accessor) {
                (Kind::Vector, Accessor::Member(member)) => {
                    Source::Typed(Typed::new(Kind::Float, container.words[member.axis?]))
                }
                (Kind::Array | Kind::Text, Accessor::Member(member)) if member.name == "len" => {
                    Source::Typed(Typed::new(Kind::Int, self.length(container)))
                }
                (Kind::Text, Accessor::Index(index)) => Source::Typed(self.character(container, index)?),
                (Kind::Node, Accessor::Member(member))
                    if !passage.is_missed && passage.kinds != Kinds::NONE =>
                {
                    let place = self.field_of(container, member);
                    self.at(place, expected)
                }
                (Kind::Node | Kind::Handle, Accessor::Member(member)) => {
                    Source::Typed(self.member(operation, number, container, member, expected)?)
                }
                _ => {
                    let place = self.item(container, accessor, passage)?;
                    self.at(place, expected)
                }
            };
        }
        Some(source)
    }

    fn field_of(&mut self, node: Typed, member: &Member) -> Place {
        let base = self.answer(Question::Field(node.word(), member.name.as_ptr()), |this| {
            let words = [this.vm(), node.word(), this.address(member)];
            let field = this.call(runtime::field_of as *const (), &words, Some(this.pointer));
            this.require(field);
            field
        });
        Place { base, offset: 0, region: Region::Field(None) }
    }
}
