//! The type checker, which walks a script to infer each expression's type ([`InferredType`]) and run the checks.

use std::rc::Rc;

use hotfoot_game::project::Project;
use hotfoot_problem::{Place, Problem, Severity};
use hotfoot_script::ir::{Expr, ExprKind, LocalId, LoopHead};
use hotfoot_script::unit::Role;
use hotfoot_script::{Hook, Kind, Position, Unit, Vm};
use rustc_hash::{FxHashMap, FxHashSet};

use super::mutability::{self, Mutability};
use super::pass::{Copies, DataFlow, Pass, VariableId};
use super::usage_hints::UsageHints;
use crate::infer::inferred_type::{InferredType, TypeDetail};
use crate::infer::resolver::NameResolver;

pub(crate) fn script(project: &mut Project, vm: &Vm, unit: &Rc<Unit>) -> Vec<Problem> {
    let mut checker = Checker::new(project, vm, unit);
    checker.check_misspelled_hooks();
    checker.check_overrides();
    checker.fields_in_a_module();
    checker.check_use_before_init();
    let mut problems = checker.walk(Pass::Certain);
    checker.walk(Pass::Gather);
    // This pass runs twice, so that assigned and returned values get the full types of the variables in them.
    checker.walk(Pass::Likely);
    checker.copies = Copies::default();
    let mut likely = checker.walk(Pass::Likely);
    checker.report_integer_divisions();
    checker.lost_writes();
    likely.append(&mut checker.problems);
    let mut places: FxHashSet<_> = problems.iter().map(|problem| problem.place.span().start).collect();
    likely.retain(|problem| places.insert(problem.place.span().start));
    problems.extend(likely.into_iter().map(|problem| Problem { severity: Severity::Warning, ..problem }));
    problems
}

pub(super) struct Checker<'a> {
    pub resolver: NameResolver<'a>,
    pub vm: &'a Vm,
    pub unit: &'a Rc<Unit>,
    pub pass: Pass,
    /// The index of the function being checked.
    pub function: usize,
    pub hints: UsageHints,
    /// The data flow that the previous pass recorded.
    pub flow: DataFlow,
    /// The data flow being recorded for the next pass.
    pub next_flow: DataFlow,
    /// The types of the script's fields in this pass.
    pub fields: FxHashMap<usize, InferredType>,
    pub copies: Copies,
    /// The integer divisions whose results this pass has seen used as floats.
    pub truncations: Vec<Position>,
    /// Whether calls are followed into other scripts. That goes only one call deep.
    pub follows_calls: bool,
    /// For each function, whether it may be called from inside a `try`.
    called_in_try: Vec<bool>,
    /// Whether an error here would be caught, and so may be intended.
    in_try: bool,
    pub problems: Vec<Problem>,
}

/// The state of the function being checked. Each list is indexed by local.
pub(super) struct FunctionScope {
    pub locals: Vec<InferredType>,
    usages: Vec<Mutability>,
    pub variables: Vec<VariableId>,
}

impl FunctionScope {
    pub fn new(unit: &Unit, function: usize) -> Self {
        let usages = mutability::of_locals(unit, function);
        let variables = (0..usages.len()).map(|local| (function, local)).collect();
        Self { locals: vec![InferredType::any(); usages.len()], usages, variables }
    }
}

impl<'a> Checker<'a> {
    pub fn new(project: &'a mut Project, vm: &'a Vm, unit: &'a Rc<Unit>) -> Self {
        Self {
            resolver: NameResolver::conservative(project, vm, unit),
            vm,
            unit,
            pass: Pass::Certain,
            function: 0,
            hints: UsageHints::of(unit),
            flow: DataFlow::default(),
            next_flow: DataFlow::default(),
            fields: FxHashMap::default(),
            copies: Copies::default(),
            truncations: Vec::new(),
            follows_calls: true,
            called_in_try: mutability::functions_called_in_try(unit),
            in_try: false,
            problems: Vec::new(),
        }
    }

    /// The source span at a position. If a string literal starts there, the span covers all of it.
    pub fn place(&self, position: Position) -> Place {
        let (source, place) = (&self.unit.source, self.unit.place(position));
        let start = place.span().start;
        let length = source.text()[start..].strip_prefix('"').and_then(|rest| rest.find('"'));
        length.map_or(place, |length| source.place(start..start + length + 2))
    }

    pub fn error(&mut self, position: Position, cause: impl Into<String>, help: impl Into<Option<String>>) {
        if !self.in_try {
            self.problems.push(Problem::error(self.place(position), cause).with_help(help));
        }
    }

    /// Warns of a silent mistake. It raises no error at run time, so a `try` does not suppress the warning.
    pub fn warn(&mut self, position: Position, cause: impl Into<String>, help: impl Into<Option<String>>) {
        self.problems.push(Problem::warning(self.place(position), cause).with_help(help));
    }

    /// Warns of what is likely to raise an error at run time, unless a `try` would catch that.
    pub fn warn_unless_caught(&mut self, position: Position, cause: String, help: Option<String>) {
        if !self.in_try {
            self.warn(position, cause, help);
        }
    }

    /// Reports the error that the game would raise on reaching this code.
    pub fn fail(&mut self, position: Position, error: impl Into<hotfoot_script::Error>) {
        let (cause, help) = hotfoot_script::explain(&error.into());
        self.error(position, cause, help);
    }

    pub fn start_pass(&mut self, pass: Pass) {
        (self.pass, self.flow) = (pass, std::mem::take(&mut self.next_flow));
        self.fields.clear();
        self.truncations.clear();
    }

    fn walk(&mut self, pass: Pass) -> Vec<Problem> {
        let unit = self.unit;
        self.start_pass(pass);
        for index in (0..unit.functions.len()).filter(|&index| unit.functions[index].role != Role::Closure) {
            let mut frame = FunctionScope::new(unit, index);
            for &parameter in &unit.functions[index].parameters {
                let inferred = self.parameter(index, parameter);
                self.declare(&mut frame, parameter, inferred);
            }
            self.body(index, &mut frame);
        }
        std::mem::take(&mut self.problems)
    }

    fn parameter(&mut self, function: usize, parameter: LocalId) -> InferredType {
        if self.unit.hook(Hook::Update) == Some(function) {
            InferredType::hook_parameter(Hook::Update).hints_only()
        // In a module, `draw` is an ordinary function.
        } else if self.unit.hook(Hook::Draw) == Some(function) && !self.resolver.is_imported() {
            InferredType::hook_parameter(Hook::Draw)
        } else {
            self.flow.parameters.get(&(function, parameter.0)).cloned().unwrap_or_else(InferredType::any)
        }
    }

    pub fn declare(&mut self, frame: &mut FunctionScope, LocalId(local): LocalId, inferred: InferredType) {
        let variable = frame.variables[local];
        let is_unset =
            inferred.is_unit() && !self.hints.is_tested(&self.unit.functions[variable.0].locals[local].name);
        frame.locals[local] = match (self.pass, frame.usages[local]) {
            (Pass::Likely, _) if is_unset => {
                InferredType { detail: TypeDetail::Unset, ..InferredType::any() }
            }
            (Pass::Gather, _) | (_, Mutability::Fixed) => inferred.named(),
            (Pass::Certain, Mutability::Changed) => inferred.named().mutated(),
            (Pass::Certain, Mutability::Reassigned) => inferred.hints_only(),
            (Pass::Likely, _) => {
                inferred.named().after_writes(self.flow.variables.get(&variable).map_or(&[], Vec::as_slice))
            }
        };
    }

    pub fn body(&mut self, index: usize, frame: &mut FunctionScope) {
        let (unit, around) = (self.unit, (self.in_try, self.function));
        (self.in_try, self.function) = (self.in_try || self.called_in_try[index], index);
        let result = self.expr(&unit.functions[index].body, frame);
        self.record_return(index, result);
        (self.in_try, self.function) = around;
    }

    pub fn expr(&mut self, expr: &Expr, frame: &mut FunctionScope) -> InferredType {
        let inferred = match &expr.kind {
            ExprKind::Literal(value) => InferredType::literal(value),
            ExprKind::Constant(constant) => {
                constant.value.get().map_or_else(InferredType::any, InferredType::literal).named()
            }
            ExprKind::Local(id) => match frame.locals[id.0].clone() {
                // A literal keeps its own position, so that its problems are shown where it is written.
                inferred @ InferredType { detail: TypeDetail::Value(_) | TypeDetail::Parts(_), .. } => {
                    return inferred;
                }
                inferred => inferred,
            },
            ExprKind::This => InferredType::node(self.resolver.this()),
            ExprKind::Block(all) => {
                return all.iter().fold(InferredType::any(), |_, expr| self.expr(expr, frame));
            }
            ExprKind::Let(id, value) => {
                let inferred = self.expr(value, frame);
                self.declare(frame, *id, inferred);
                InferredType::any()
            }
            ExprKind::If(parts) => {
                let [_, then, otherwise] = parts.each_ref().map(|part| self.expr(part, frame));
                let branches = [then.branches(), otherwise.branches()].concat();
                let either = then.or(otherwise);
                match self.pass {
                    Pass::Certain => either.hints_only(),
                    _ if either.kind() == Some(Kind::Text) => {
                        InferredType { detail: TypeDetail::Branches(branches.into()), ..either }
                    }
                    _ => either.named(),
                }
            }
            ExprKind::Return(value) => {
                let result = self.expr(value, frame);
                self.record_return(self.function, result);
                InferredType::never()
            }
            ExprKind::Loop(repeat) if let LoopHead::For { item, items, .. } = &repeat.head => {
                let items = self.expr(items, frame);
                let inferred = if items.kind() == Some(Kind::Map) {
                    InferredType::any()
                } else {
                    self.element_type(items.item())
                };
                self.declare(frame, *item, inferred);
                self.expr(&repeat.body, frame);
                InferredType::any()
            }
            ExprKind::Try(attempt) => {
                let around = std::mem::replace(&mut self.in_try, true);
                self.expr(&attempt.body, frame);
                self.in_try = around;
                self.expr(&attempt.handler, frame);
                InferredType::any()
            }
            ExprKind::Operation(operation) => self.operation(operation, frame),
            _ => {
                expr.children().for_each(|child| drop(self.expr(child, frame)));
                InferredType::any()
            }
        };
        inferred.at(expr.position)
    }
}
