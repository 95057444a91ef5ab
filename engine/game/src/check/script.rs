//! The walks through a script, which work out what is [`Known`] of each expression and have it checked.

use std::rc::Rc;

use hotfoot_problem::{Place, Problem, Severity};
use hotfoot_script::ir::{BinaryOp, Expr, ExprKind, Link, LocalId, LoopHead, Op, Operation, UnaryOp};
use hotfoot_script::unit::Role;
use hotfoot_script::{Hook, Kind, Kinds, Position, Text, Unit, Value, Vm};
use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::{Flow, Variable};
use super::habits::Habits;
use super::lost_writes::Copies;
use super::traps::parameters_with_item;
use super::usage::{self, Usage, local_of};
use super::uses::item_origin;
use crate::infer::known::{Detail, Known};
use crate::infer::survey::Survey;
use crate::project::Project;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    /// Goes only by what is certain. It alone reports errors.
    Certain,
    /// Takes fields and variables to keep their first types, and notes what is written to them.
    Gather,
    /// Gives them every type that they are seen to get. What it adds are warnings.
    Likely,
}

pub(super) fn script(project: &mut Project, vm: &Vm, unit: &Rc<Unit>) -> Vec<Problem> {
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
    // Again, so that what is assigned or returned has the full types of the fields and variables in it.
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
    /// The one that is being walked.
    pub function: usize,
    pub habits: Habits,
    /// From the pass before.
    pub flow: Flow,
    /// For the next pass.
    pub learnt: Flow,
    /// The types of the script's fields in this pass.
    pub fields: FxHashMap<usize, Known>,
    pub copies: Copies,
    /// By function.
    tried: Vec<bool>,
    /// Whether an error here would be caught, and so may be meant.
    is_tried: bool,
    pub problems: Vec<Problem>,
}

/// All of it goes by local.
struct Frame {
    locals: Vec<Known>,
    usages: Vec<Usage>,
    variables: Vec<Variable>,
}

impl Frame {
    fn new(unit: &Unit, function: usize) -> Self {
        let usages = usage::of_locals(unit, function);
        let variables = (0..usages.len()).map(|local| (function, local)).collect();
        Self { locals: vec![Known::anything(); usages.len()], usages, variables }
    }
}

impl Checker<'_> {
    /// With the whole of a string that starts there.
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

    /// For what goes wrong without an error, so that no `try` can be waiting for it.
    pub fn warn(&mut self, position: Position, cause: impl Into<String>, help: impl Into<Option<String>>) {
        self.problems.push(Problem::warning(self.place(position), cause).with_help(help));
    }

    /// Reports what the game would say on getting there.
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
        // In a module this is an ordinary function.
        } else if self.unit.hook(Hook::Draw) == Some(function) && !self.survey.is_imported() {
            Known::given_to(Hook::Draw)
        } else {
            self.flow.parameters.get(&(function, parameter.0)).cloned().unwrap_or_else(Known::anything)
        }
    }

    fn declare(&mut self, frame: &mut Frame, LocalId(local): LocalId, known: Known) {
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

    fn body(&mut self, index: usize, frame: &mut Frame) {
        let (unit, around) = (self.unit, (self.is_tried, self.function));
        (self.is_tried, self.function) = (self.is_tried || self.tried[index], index);
        let result = self.expr(&unit.functions[index].body, frame);
        self.note_result(index, result);
        (self.is_tried, self.function) = around;
    }

    fn expr(&mut self, expr: &Expr, frame: &mut Frame) -> Known {
        let known = match &expr.kind {
            ExprKind::Literal(value) => Known::literal(value),
            ExprKind::Constant(constant) => {
                constant.value.get().map_or_else(Known::anything, Known::literal).named()
            }
            ExprKind::Local(id) => match frame.locals[id.0].clone() {
                // A fault in what is written out is shown where that is.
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

    /// An argument of a function that runs closures on the caller's node. Any other closure may end up in a
    /// map or an array's method, which bind its `this` to something else.
    fn callback(&mut self, expr: &Expr, frame: &mut Frame) -> Known {
        let known = match expr.operation().map(|operation| (&operation.site.op, &operation.operands)) {
            Some((Op::Closure(link), captured)) => self.closure(link, captured, Binding::Node, frame),
            Some((Op::Array, steps)) => array(steps.iter().map(|step| self.callback(step, frame))),
            _ => return self.expr(expr, frame),
        };
        known.at(expr.position)
    }

    fn closure(&mut self, link: &Link, captured: &[Expr], binding: Binding, around: &mut Frame) -> Known {
        let (function, mut frame) = (&self.unit.functions[link.index], Frame::new(self.unit, link.index));
        for (inner, outer) in function.captures.iter().zip(captured) {
            // It may run at any time, and so after the variable is set.
            frame.locals[inner.0] = self.expr(outer, around).unless_unset();
            if let Some(outer) = local_of(outer) {
                frame.variables[inner.0] = around.variables[outer.0];
                around.locals[outer.0] = around.locals[outer.0].clone().unless_unset();
            }
        }
        match (binding, function.this, &*function.parameters) {
            (Binding::Node, Some(this), _) => {
                let node = Known::node(self.survey.this());
                self.declare(&mut frame, this, node);
            }
            (Binding::Item(item), _, [first, ..]) => self.declare(&mut frame, *first, item),
            _ => {}
        }
        self.body(link.index, &mut frame);
        Known::with(Kind::Closure, Detail::Closure(link.index))
    }

    fn operation(&mut self, operation: &Operation, frame: &mut Frame) -> Known {
        let (op, position) = (&operation.site.op, operation.site.position);
        let takes_callbacks = match op {
            Op::Closure(link) => return self.closure(link, &operation.operands, Binding::None, frame),
            Op::Call(callee) | Op::Method(_, callee) => self.takes_callbacks(callee),
            _ => false,
        };
        let visit = if takes_callbacks { Self::callback } else { Self::expr };
        let indices =
            if let Op::Method(path, _) = op { path.index_count() } else { operation.operands.len() };
        let (first, arguments) = operation.operands.split_at(indices);
        let mut operands: Vec<_> = first.iter().map(|operand| visit(self, operand, frame)).collect();
        let root = operation.root.as_ref().map_or_else(Known::anything, |root| self.expr(root, frame));
        let local = operation.root.as_ref().and_then(local_of);
        if self.pass == Pass::Likely && local.is_some() && op.changes_root() {
            self.note_copy_write(operation, &root);
        }
        let variable = local.map(|local| frame.variables[local.0]);
        match op {
            Op::Unary(UnaryOp::Not) => Known::of(Kind::Bool.only()),
            Op::Unary(_) if operands[0].kinds.is_within(Kinds::NUMBER.with(Kind::Vector)) => {
                Known::of(operands[0].kinds)
            }
            Op::Binary(BinaryOp::Range | BinaryOp::RangeInclusive) => {
                Known { detail: Detail::Items(Rc::new(Known::of(Kind::Int.only()))), ..Known::anything() }
            }
            Op::Binary(op) => self.operator(*op, &operation.operands, &operands, position),
            Op::Array => array(operands.into_iter()),
            Op::Map(keys) => {
                Known::with(Kind::Map, Detail::Parts(keys.iter().cloned().zip(operands).collect()))
            }
            Op::Interpolate => Known::of(Kind::Text.only()),
            Op::FunctionNamed(unit) => {
                let is_library = |name: &str| self.vm.api().function_names().any(|known| known == name);
                if let (Some(Value::Text(name)), Some(unit)) = (operands[0].value(), unit.upgrade())
                    && unit.overloads(name).next().is_none()
                    && !is_library(name)
                {
                    self.callback_name(&operands[0], false);
                }
                Known::of(Kind::Closure.only())
            }
            Op::GlobalNode(name) => Known::node(self.survey.global(name)),
            Op::Read(path) => self.read(root, &path.steps, &operands),
            Op::Assign(path, op) => {
                self.note_write(operation, variable, operands.first());
                local.inspect(|local| frame.locals[local.0] = frame.locals[local.0].clone().unless_unset());
                self.assign(root, &path.steps, op.is_none(), &operands[0]);
                Known::anything()
            }
            Op::CallScript(link) if std::ptr::eq(link.unit.as_ptr(), &**self.unit) => {
                self.call_own(link.index, &operands)
            }
            Op::CallScript(link) => {
                self.call_into_module(link, position);
                Known::anything()
            }
            Op::Call(callee) => self.call(callee, &operands, position),
            Op::Method(path, callee) => {
                operands = vec![self.read(root, &path.steps, &operands)];
                let gives_items = callee.in_library && parameters_with_item(&callee.name) == Some(1);
                for argument in arguments {
                    let known = match argument.operation().map(|it| (&it.site.op, &it.operands)) {
                        Some((Op::Closure(link), captured))
                            if gives_items && let Some(root) = &operation.root =>
                        {
                            self.copies.over_items.insert(link.index, item_origin(root, &path.steps));
                            let is_array = operands[0].kind() == Some(Kind::Array);
                            let item =
                                if is_array { self.inner(operands[0].item()) } else { Known::anything() };
                            self.closure(link, captured, Binding::Item(item), frame).at(argument.position)
                        }
                        _ => visit(self, argument, frame),
                    };
                    operands.push(known);
                }
                self.note_write(operation, variable, operands[1..].last());
                let result = self.call(callee, &operands, position);
                let is_on_this = path.steps.is_empty()
                    && operation.root.as_ref().is_some_and(|root| matches!(root.kind, ExprKind::This));
                match self
                    .unit
                    .function(&callee.name, arguments.len())
                    .filter(|_| is_on_this && callee.is_method)
                {
                    Some(own) if !self.survey.is_imported() => self.call_own(own, &operands[1..]),
                    _ => result,
                }
            }
            _ => Known::anything(),
        }
    }
}

/// What the caller of a closure gives it.
enum Binding {
    None,
    /// The script's node, as `this`.
    Node,
    /// As its first argument.
    Item(Known),
}

fn array(items: impl Iterator<Item = Known>) -> Known {
    Known::with(Kind::Array, Detail::Parts(items.map(|item| (Text::new(), item)).collect()))
}
