//! The walk through a script, which works out what is [`Known`] of each expression and has it checked.

use std::rc::Rc;

use hotfoot_problem::{Place, Problem};
use hotfoot_script::ir::{Expr, ExprKind, Link, LoopHead, Op, Operation, UnaryOp};
use hotfoot_script::unit::Role;
use hotfoot_script::{Hook, Kind, Kinds, Position, Text, Unit, Value, Vm};

use super::known::{Detail, Known};
use super::survey::Survey;
use super::usage::{self, Usage};
use crate::project::Project;

pub(super) fn script(project: &mut Project, vm: &Vm, unit: &Rc<Unit>) -> Vec<Problem> {
    let (survey, tried) = (Survey::new(project, vm, unit.path(), Some(unit)), usage::tried_functions(unit));
    let mut checker = Checker { survey, vm, unit, tried, is_tried: false, problems: Vec::new() };
    for index in (0..unit.functions.len()).filter(|&index| unit.functions[index].role != Role::Closure) {
        let mut frame = Frame::new(unit, index);
        checker.pass_hook_argument(index, &mut frame);
        checker.body(index, &mut frame);
    }
    checker.misspelt_hooks();
    checker.problems
}

pub(super) struct Checker<'a> {
    pub survey: Survey<'a>,
    pub vm: &'a Vm,
    pub unit: &'a Rc<Unit>,
    /// By function.
    tried: Vec<bool>,
    /// Whether an error here would be caught, and so may be meant.
    is_tried: bool,
    pub problems: Vec<Problem>,
}

struct Frame {
    locals: Vec<Known>,
    usages: Vec<Usage>,
}

impl Frame {
    fn new(unit: &Unit, function: usize) -> Self {
        let usages = usage::of_locals(unit, function);
        Self { locals: vec![Known::anything(); usages.len()], usages }
    }

    fn set(&mut self, local: usize, known: Known) {
        self.locals[local] = match self.usages[local] {
            Usage::Fixed => known.named(),
            Usage::Changed => known.named().changed(),
            Usage::Reassigned => known.loosely(),
        };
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

    /// Reports what the game would say on getting there.
    pub fn fail(&mut self, position: Position, error: impl Into<hotfoot_script::Error>) {
        let (cause, help) = hotfoot_script::explain(&error.into());
        self.error(position, cause, help);
    }

    /// In a module these are ordinary functions.
    fn pass_hook_argument(&mut self, index: usize, frame: &mut Frame) {
        let argument = if self.unit.hook(Hook::Update) == Some(index) {
            Known { is_floating: true, ..Known::anything() }
        } else if self.unit.hook(Hook::Draw) == Some(index) && !self.survey.is_imported() {
            Known::with(Kind::Handle, Detail::Handle("canvas".into()))
        } else {
            return;
        };
        frame.set(self.unit.functions[index].parameters[0].0, argument);
    }

    fn body(&mut self, index: usize, frame: &mut Frame) {
        let (unit, around) = (self.unit, self.is_tried);
        self.is_tried |= self.tried[index];
        self.expr(&unit.functions[index].body, frame);
        self.is_tried = around;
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
                frame.set(id.0, known);
                Known::anything()
            }
            ExprKind::Loop(repeat) if let LoopHead::For { item, items, .. } = &repeat.head => {
                let items = self.expr(items, frame);
                frame.set(item.0, items.item());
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
        let Some(operation) = expr.operation() else { return self.expr(expr, frame) };
        let known = match &operation.site.op {
            Op::Closure(link) => self.closure(link, &operation.operands, true, frame),
            Op::Array => array(operation.operands.iter().map(|item| self.callback(item, frame))),
            _ => return self.expr(expr, frame),
        };
        known.at(expr.position)
    }

    fn closure(&mut self, link: &Link, captured: &[Expr], is_on_node: bool, around: &mut Frame) -> Known {
        let (function, mut frame) = (&self.unit.functions[link.index], Frame::new(self.unit, link.index));
        for (inner, outer) in function.captures.iter().zip(captured) {
            frame.locals[inner.0] = self.expr(outer, around);
        }
        if let Some(this) = function.this.filter(|_| is_on_node) {
            frame.set(this.0, Known::node(self.survey.this()));
        }
        self.body(link.index, &mut frame);
        Known::with(Kind::Closure, Detail::Closure(link.index))
    }

    fn operation(&mut self, operation: &Operation, frame: &mut Frame) -> Known {
        let (op, position) = (&operation.site.op, operation.site.position);
        let takes_callbacks = match op {
            Op::Closure(link) => return self.closure(link, &operation.operands, false, frame),
            Op::Call(callee) | Op::Method(_, callee) => self.takes_callbacks(callee),
            _ => false,
        };
        let visit = if takes_callbacks { Self::callback } else { Self::expr };
        let mut operands: Vec<_> =
            operation.operands.iter().map(|operand| visit(self, operand, frame)).collect();
        let root = operation.root.as_ref().map_or_else(Known::anything, |root| self.expr(root, frame));
        match op {
            Op::Unary(UnaryOp::Not) => Known::of(Kind::Bool.only()),
            Op::Unary(_) if operands[0].kinds.is_within(Kinds::NUMBER.with(Kind::Vector)) => {
                Known::of(operands[0].kinds)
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
            Op::Read(path) => self.read(root, &path.steps),
            Op::Assign(path, op) => {
                self.assign(root, &path.steps, op.is_none(), &operands[0]);
                Known::anything()
            }
            Op::Call(callee) => self.call(callee, &operands, position),
            Op::Method(path, callee) => {
                let receiver = self.read(root, &path.steps);
                operands.splice(..path.index_count(), [receiver]);
                self.call(callee, &operands, position)
            }
            _ => Known::anything(),
        }
    }
}

fn array(items: impl Iterator<Item = Known>) -> Known {
    Known::with(Kind::Array, Detail::Parts(items.map(|item| (Text::new(), item)).collect()))
}
