//! The type checker's passes over a script, which infer each expression's type ([`Known`]) and run the checks.

use std::rc::Rc;

use hotfoot_game::project::Project;
use hotfoot_problem::{Place, Problem, Severity};
use hotfoot_script::ir::{Expr, ExprKind, LocalId, LoopHead};
use hotfoot_script::unit::Role;
use hotfoot_script::{Hook, Kind, Position, Unit, Vm};
use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::{Flow, Variable};
use super::habits::Habits;
use super::lost_writes::Copies;
use super::usage::{self, Usage};
use crate::infer::known::{Detail, Known};
use crate::infer::survey::Survey;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    /// Uses only types that are certain. Only this pass reports errors.
    Certain,
    /// Assumes that fields and variables keep their initial types, and records the writes to them.
    Gather,
    /// Gives fields and variables every type that is written to them. New findings are warnings.
    Likely,
}

pub(crate) fn script(project: &mut Project, vm: &Vm, unit: &Rc<Unit>) -> Vec<Problem> {
    let mut checker = Checker {
        survey: Survey::new(project, vm, unit.path(), Some(unit)),
        vm,
        unit,
        pass: Pass::Certain,
        function: 0,
        habits: Habits::of(unit),
        flow: Flow::default(),
        learnt: Flow::default(),
        fields: FxHashMap::default(),
        copies: Copies::default(),
        tried: usage::tried_functions(unit),
        is_tried: false,
        problems: Vec::new(),
    };
    checker.misspelt_hooks();
    checker.fields_in_a_module();
    checker.reads_before_initialisers();
    let mut problems = checker.walk(Pass::Certain);
    checker.walk(Pass::Gather);
    // This pass runs twice, so that assigned and returned values get the full types of the variables in them.
    checker.walk(Pass::Likely);
    checker.copies = Copies::default();
    let mut likely = checker.walk(Pass::Likely);
    checker.lost_writes();
    likely.append(&mut checker.problems);
    let mut places: FxHashSet<_> = problems.iter().map(|problem| problem.place.span().start).collect();
    likely.retain(|problem| places.insert(problem.place.span().start));
    problems.extend(likely.into_iter().map(|problem| Problem { severity: Severity::Warning, ..problem }));
    problems
}

pub(super) struct Checker<'a> {
    pub survey: Survey<'a>,
    pub vm: &'a Vm,
    pub unit: &'a Rc<Unit>,
    pub pass: Pass,
    /// The index of the function being checked.
    pub function: usize,
    pub habits: Habits,
    /// The data flow that the previous pass recorded.
    pub flow: Flow,
    /// The data flow being recorded for the next pass.
    pub learnt: Flow,
    /// The types of the script's fields in this pass.
    pub fields: FxHashMap<usize, Known>,
    pub copies: Copies,
    /// For each function, whether it may be called from inside a `try`.
    tried: Vec<bool>,
    /// Whether an error here would be caught, and so may be intended.
    is_tried: bool,
    pub problems: Vec<Problem>,
}

/// The state of the function being checked. Each list is indexed by local.
pub(super) struct Frame {
    pub locals: Vec<Known>,
    usages: Vec<Usage>,
    pub variables: Vec<Variable>,
}

impl Frame {
    pub fn new(unit: &Unit, function: usize) -> Self {
        let usages = usage::of_locals(unit, function);
        let variables = (0..usages.len()).map(|local| (function, local)).collect();
        Self { locals: vec![Known::anything(); usages.len()], usages, variables }
    }
}

impl Checker<'_> {
    /// The source span at a position. If a string literal starts there, the span covers all of it.
    pub fn place(&self, position: Position) -> Place {
        let (source, place) = (&self.unit.source, self.unit.place(position));
        let start = place.span().start;
        let length = source.text()[start..].strip_prefix('"').and_then(|rest| rest.find('"'));
        length.map_or(place, |length| source.place(start..start + length + 2))
    }

    pub fn error(&mut self, position: Position, cause: impl Into<String>, help: impl Into<Option<String>>) {
        if !self.is_tried {
            self.problems.push(Problem::error(self.place(position), cause).with_help(help));
        }
    }

    /// Warns of a silent mistake. It raises no error at run time, so a `try` does not suppress the warning.
    pub fn warn(&mut self, position: Position, cause: impl Into<String>, help: impl Into<Option<String>>) {
        self.problems.push(Problem::warning(self.place(position), cause).with_help(help));
    }

    /// Reports the error that the game would raise on reaching this code.
    pub fn fail(&mut self, position: Position, error: impl Into<hotfoot_script::Error>) {
        let (cause, help) = hotfoot_script::explain(&error.into());
        self.error(position, cause, help);
    }

    fn walk(&mut self, pass: Pass) -> Vec<Problem> {
        let unit = self.unit;
        (self.pass, self.flow) = (pass, std::mem::take(&mut self.learnt));
        self.fields.clear();
        for index in (0..unit.functions.len()).filter(|&index| unit.functions[index].role != Role::Closure) {
            let mut frame = Frame::new(unit, index);
            for &parameter in &unit.functions[index].parameters {
                let known = self.parameter(index, parameter);
                self.declare(&mut frame, parameter, known);
            }
            self.body(index, &mut frame);
        }
        std::mem::take(&mut self.problems)
    }

    fn parameter(&mut self, function: usize, parameter: LocalId) -> Known {
        if self.unit.hook(Hook::Update) == Some(function) {
            Known::given_to(Hook::Update).loosely()
        // In a module, `draw` is an ordinary function.
        } else if self.unit.hook(Hook::Draw) == Some(function) && !self.survey.is_imported() {
            Known::given_to(Hook::Draw)
        } else {
            self.flow.parameters.get(&(function, parameter.0)).cloned().unwrap_or_else(Known::anything)
        }
    }

    pub fn declare(&mut self, frame: &mut Frame, LocalId(local): LocalId, known: Known) {
        let variable = frame.variables[local];
        let is_unset =
            known.is_nothing() && !self.habits.is_tested(&self.unit.functions[variable.0].locals[local].name);
        frame.locals[local] = match (self.pass, frame.usages[local]) {
            (Pass::Likely, _) if is_unset => Known { detail: Detail::Unset, ..Known::anything() },
            (Pass::Gather, _) | (_, Usage::Fixed) => known.named(),
            (Pass::Certain, Usage::Changed) => known.named().changed(),
            (Pass::Certain, Usage::Reassigned) => known.loosely(),
            (Pass::Likely, _) => {
                known.named().after(self.flow.variables.get(&variable).map_or(&[], Vec::as_slice))
            }
        };
    }

    pub fn body(&mut self, index: usize, frame: &mut Frame) {
        let (unit, around) = (self.unit, (self.is_tried, self.function));
        (self.is_tried, self.function) = (self.is_tried || self.tried[index], index);
        let result = self.expr(&unit.functions[index].body, frame);
        self.note_result(index, result);
        (self.is_tried, self.function) = around;
    }

    pub fn expr(&mut self, expr: &Expr, frame: &mut Frame) -> Known {
        let known = match &expr.kind {
            ExprKind::Literal(value) => Known::literal(value),
            ExprKind::Constant(constant) => {
                constant.value.get().map_or_else(Known::anything, Known::literal).named()
            }
            ExprKind::Local(id) => match frame.locals[id.0].clone() {
                // A literal keeps its own position, so that its problems are shown where it is written.
                known @ Known { detail: Detail::Value(_) | Detail::Parts(_), .. } => return known,
                known => known,
            },
            ExprKind::This => Known::node(self.survey.this()),
            ExprKind::Block(all) => {
                return all.iter().fold(Known::anything(), |_, expr| self.expr(expr, frame));
            }
            ExprKind::Let(id, value) => {
                let known = self.expr(value, frame);
                self.declare(frame, *id, known);
                Known::anything()
            }
            ExprKind::If(parts) => {
                let [_, then, otherwise] = parts.each_ref().map(|part| self.expr(part, frame));
                let either = then.or(otherwise);
                if self.pass == Pass::Certain { either.loosely() } else { either.named() }
            }
            ExprKind::Return(value) => {
                let result = self.expr(value, frame);
                self.note_result(self.function, result);
                Known::never()
            }
            ExprKind::Loop(repeat) if let LoopHead::For { item, items, .. } = &repeat.head => {
                let items = self.expr(items, frame);
                let known = if items.kind() == Some(Kind::Map) {
                    Known::anything()
                } else {
                    self.inner(items.item())
                };
                self.declare(frame, *item, known);
                self.expr(&repeat.body, frame);
                Known::anything()
            }
            ExprKind::Try(attempt) => {
                let around = std::mem::replace(&mut self.is_tried, true);
                self.expr(&attempt.body, frame);
                self.is_tried = around;
                self.expr(&attempt.handler, frame);
                Known::anything()
            }
            ExprKind::Operation(operation) => self.operation(operation, frame),
            _ => {
                expr.children().for_each(|child| drop(self.expr(child, frame)));
                Known::anything()
            }
        };
        known.at(expr.position)
    }
}
