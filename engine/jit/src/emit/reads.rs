//! Following a path to read what is at its end.

use std::rc::Rc;

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use hotfoot_script::bytecode::{Operand, Operation, Register, Root};
use hotfoot_script::ir::{Member, Op, Step};
use hotfoot_script::operate::members;
use hotfoot_script::{Instance, Kind, Kinds, Native, Value, Vm};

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

    /// The getter of a property of this node that nothing can hide.
    pub(super) fn own_getter(&self, operation: &Operation, member: &Member) -> Option<Rc<Native>> {
        let node_type = self.instance.binding.node_type.filter(|_| operation.root == Root::This)?;
        member
            .getters
            .iter()
            .find(|getter| getter.is_on_node(node_type))
            .filter(|getter| getter.is_reserved_on(node_type))
            .cloned()
    }

    /// A property or a child that owns no memory. Getting one changes nothing, so on any surprise the interpreter does it again.
    pub(super) fn member(
        &mut self,
        operation: &Operation,
        number: usize,
        object: Typed,
        member: &Member,
        expected: Kinds,
    ) -> Option<Typed> {
        let getter = self.own_getter(operation, member).filter(|_| number == 0);
        let declared = || member.getters.iter().map(|getter| getter.returns).collect::<Kinds>().single();
        let is_child = || member.getters.is_empty().then_some(Kind::Node);
        let kind = if expected == Kinds::NONE { declared().or_else(is_child) } else { expected.single() };
        let kind = kind.filter(|&kind| !kind.owns() && kind != Kind::Unit)?;
        let expecting = move |value: hotfoot_script::Result<Value>| {
            Ok(value.ok().filter(|value| value.kind() == kind).unwrap_or_default())
        };
        self.side_exit();
        self.pass_owned(Source::Typed(object), 0);
        let succeeded = match getter {
            Some(getter) => self.try_slow_path::<1, _>(1, move |vm: &Vm, object: &mut [Value]| {
                expecting((getter.body)(vm, object))
            }),
            None => {
                let (site, number) =
                    (operation.site.clone(), number + usize::from(matches!(operation.root, Root::Field(_))));
                self.try_slow_path::<1, _>(1, move |vm: &Vm, object: &mut [Value]| {
                    match Op::path(&site.op).map(|path| &path.steps[number]) {
                        Some(Step::Member(member)) => expecting(members::get(vm, &object[0], member)),
                        _ => Ok(Value::Unit),
                    }
                })
            }
        };
        self.check(succeeded);
        let result = self.in_frame(0);
        Some(self.content(result, kind))
    }
}
