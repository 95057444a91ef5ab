//! Literals, names and operators.

use std::rc::Rc;

use hotfoot_problem::{did_you_mean, gdscript_after, our_names};
use rhai::{FnCallExpr, FnPtr, ImmutableString, Namespace, Position, Stmt};

use super::chains::Root;
use super::syntax::backtick_escape;
use super::{Rewriter, literal, operation};
use crate::ir::{BinaryOp, Expr, ExprKind, Op, Record, Step, UnaryOp};
use crate::unit::Unit;
use crate::{Global, Text, Value};

impl<'a> Rewriter<'a> {
    pub(super) fn expr(&mut self, expr: &'a rhai::Expr) -> Expr {
        use rhai::Expr as Rhai;
        let position = expr.position();
        self.problems.extend(backtick_escape(self.source, expr, false));
        let kind = match expr {
            Rhai::DynamicConstant(value, _) if value.is_fnptr() => return self.closure_of(expr, 0),
            Rhai::Variable(..) | Rhai::Dot(..) | Rhai::Index(..) => self.chain(expr).kind,
            Rhai::FnCall(call, _) => self.call_or_operator(call, position).kind,
            Rhai::Stmt(block) => match block.statements() {
                [Stmt::Share(_), Stmt::Expr(curry)] => match &**curry {
                    Rhai::FnCall(curry, _) => return self.closure_of(&curry.args[0], curry.args.len() - 1),
                    _ => self.block(block).kind,
                },
                _ => self.block(block).kind,
            },
            Rhai::Custom(custom, _) => {
                let operand = self.labelled("await", &custom.inputs[0]);
                return operation(Op::Await, position, vec![operand], None);
            }
            Rhai::And(all, _) => ExprKind::And(self.exprs(all)),
            Rhai::Or(all, _) => ExprKind::Or(self.exprs(all)),
            Rhai::Coalesce(all, _) => ExprKind::Coalesce(self.exprs(all)),
            Rhai::InterpolatedString(parts, _) => {
                parts.iter().for_each(|part| self.problems.extend(backtick_escape(self.source, part, true)));
                let parts = self.exprs(parts).into_iter().map(unwrap_block).collect();
                return operation(Op::Interpolate, position, parts, None);
            }
            Rhai::Array(items, _) => {
                let items = self.exprs(items);
                return collection(Op::Array, items, position);
            }
            Rhai::Map(map, _) => {
                // Rhai keeps the constant entries apart, with `()` in place of the others.
                let (computed, template) = &**map;
                let (mut keys, mut values): (Vec<_>, Vec<_>) = computed
                    .iter()
                    .map(|(key, value)| (Text::interned(&key.name), self.labelled(&key.name, value)))
                    .unzip();
                for (key, value) in template {
                    if computed.iter().all(|(other, _)| other.name != key.as_str()) {
                        keys.push(Text::interned(key));
                        values.push(literal(written(value.clone()), position));
                    }
                }
                return collection(Op::Map(Record::new(keys)), values, position);
            }
            other => match other.get_literal_value(None) {
                Some(value) => ExprKind::Literal(written(value)),
                None => return self.error(position, "Hotfoot does not have this part of Rhai", None),
            },
        };
        Expr { kind, position }
    }

    pub(super) fn exprs(&mut self, all: &'a [rhai::Expr]) -> Vec<Expr> {
        all.iter().map(|expr| self.expr(expr)).collect()
    }

    fn closure_of(&mut self, pointer: &rhai::Expr, outer_names: usize) -> Expr {
        let name = match pointer {
            rhai::Expr::DynamicConstant(value, _) => value.read_lock::<FnPtr>(),
            _ => None,
        };
        self.closure(name.as_deref().map_or("", FnPtr::fn_name), outer_names, pointer.position())
    }

    pub(super) fn call_or_operator(&mut self, call: &'a FnCallExpr, position: Position) -> Expr {
        let op = match call.args.len() {
            1 => UnaryOp::ALL.iter().find(|(_, symbol)| call.name == *symbol).map(|&(op, _)| Op::Unary(op)),
            2 => BinaryOp::ALL.iter().find(|(_, symbol)| call.name == *symbol).map(|&(op, _)| Op::Binary(op)),
            _ => None,
        };
        match op {
            Some(op) => operation(op, position, self.exprs(&call.args), None),
            None => self.call(call, position),
        }
    }

    /// What a name means: a local, else a field in an initializer, a constant, a global or a function.
    pub(super) fn name(&mut self, name: &ImmutableString, module: &Namespace, position: Position) -> Root {
        let expr = |kind| Expr { kind, position };
        let constant = |kind| Root { constant: Some((name.into(), position)), ..Root::of(expr(kind)) };
        if !module.is_empty() && module.root() != "global" {
            return constant(self.name_in_module(name, module, position).kind);
        }
        if name == "this" {
            return Root::of(expr(self.scopes.this()));
        }
        if let Some(variable) = self.scopes.find(name).filter(|_| module.is_empty()) {
            let kind = ExprKind::Local(variable.id);
            return if variable.is_constant { constant(kind) } else { Root::of(expr(kind)) };
        }
        if self.field_names[..self.visible_fields].contains(name) {
            let field = Step::Member(self.api.member(name, position));
            return Root { steps: vec![field], ..Root::of(expr(ExprKind::This)) };
        }
        if let Some(own) = self.constant(name) {
            return constant(ExprKind::Constant(own.clone()));
        }
        match self.globals.iter().find(|(global, _)| global == name) {
            Some((_, Global::Constant(value))) => constant(ExprKind::Literal(value.clone())),
            Some((_, Global::Node)) => {
                constant(operation(Op::GlobalNode(name.into()), position, vec![], None).kind)
            }
            None if self.overloads(name).next().is_some() => {
                constant(function_named(self.unit.clone(), true, name, position).kind)
            }
            None if self.lacks_base => constant(ExprKind::Block(Vec::new())),
            None => Root::of(self.unknown_name(name, position)),
        }
    }

    fn unknown_name(&mut self, name: &ImmutableString, position: Position) -> Expr {
        let is_function =
            self.api.named(name, crate::api::Role::Function).any(|native| native.owner.is_empty());
        let help = if let Some(help) = gdscript_after(&crate::unit::place_of(self.source, position)) {
            Some(help)
        } else if self.field_names.contains(name) && self.scopes.is_in_initializer() {
            Some("an initializer sees only the fields above it, and a constant sees none".to_owned())
        } else if self.field_names.contains(name) || self.is_node_member(name) {
            Some(format!("write `this.{name}`"))
        } else if let Some(ours) = our_names(name).find(|ours| self.is_node_member(ours)) {
            Some(format!("write `this.{ours}`"))
        } else if is_function {
            Some(format!("it is the engine's function: write `{name}(…)`, or `|| {name}(…)` for a callback"))
        } else if self.imports.iter().any(|(module, _)| module == name) {
            Some(format!("it is a module: write `{name}::` before what it has"))
        } else if let Some(action) = name.strip_prefix("ACTION_") {
            let actions = self.globals.iter().filter_map(|(name, _)| name.strip_prefix("ACTION_"));
            Some(match hotfoot_problem::nearest(action, actions) {
                Some(action) => format!("did you mean `ACTION_{action}`?"),
                None => format!("list `{}` under `[input]` in project.toml", action.to_lowercase()),
            })
        } else {
            let inherited = self.base.iter().flat_map(|base| base.lineage()).flat_map(|base| &base.constants);
            let constants = self
                .constants
                .iter()
                .chain(inherited.map(|(constant, _)| constant))
                .map(|constant| constant.name.as_str());
            let globals = self.globals.iter().map(|(name, _)| name.as_str());
            let fields = self.field_names.iter().map(|field| format!("this.{field}"));
            did_you_mean(name, self.scopes.names().chain(constants).chain(globals).chain(["this"])).or_else(
                || {
                    did_you_mean(
                        &format!("this.{name}"),
                        fields.filter(|field| field.len() <= name.len() + 7),
                    )
                },
            )
        };
        self.error(position, format!("unknown name `{name}`"), help)
    }

    fn is_node_member(&self, name: &str) -> bool {
        let mut getters = self.api.named(name, crate::api::Role::Getter);
        getters.any(|getter| getter.node_types != 0)
    }

    /// The unit that `name::` stands for. `None` where a problem says why there is none.
    pub(super) fn module(&mut self, module: &Namespace) -> Option<Rc<Unit>> {
        let name = module.to_string();
        if let Some((_, unit)) = self.imports.iter().rfind(|(import, _)| *import == name) {
            return unit.clone();
        }
        let help =
            did_you_mean(&name, self.imports.iter().map(|(name, _)| name.as_str())).unwrap_or_else(|| {
                match name.as_str() {
                    "base" => "name it first: `extends \"scripts/enemy\";`".to_owned(),
                    _ => format!("import it first: `import \"scripts/{name}\" as {name};`"),
                }
            });
        self.error(module.position(), format!("unknown module `{name}`"), help);
        None
    }

    fn name_in_module(&mut self, name: &ImmutableString, module: &Namespace, position: Position) -> Expr {
        let Some(unit) = self.module(module) else { return literal(Value::Unit, position) };
        if let Some(constant) = unit.constant(name) {
            return Expr { kind: ExprKind::Constant(constant.clone()), position };
        }
        if unit.overloads(name).next().is_some() {
            return function_named(Rc::downgrade(&unit), false, name, position);
        }
        let help = match unit.field(name) {
            Some(_) => {
                Some("a `let` belongs to a node: make it a `const`, or keep it in an autoload".to_owned())
            }
            None => did_you_mean(name, unit.constants.iter().map(|(constant, _)| constant.name.as_str())),
        };
        self.error(position, format!("{} has no constant `{name}`", unit.path()), help)
    }
}

fn function_named(
    unit: std::rc::Weak<Unit>,
    is_virtual: bool,
    name: &ImmutableString,
    position: Position,
) -> Expr {
    operation(
        Op::FunctionNamed { unit, is_virtual },
        position,
        vec![literal(Value::Text(name.into()), position)],
        None,
    )
}

/// A literal's value.
fn written(value: impl Into<Value>) -> Value {
    match value.into() {
        Value::Array(array) => Value::Array(array.iter().cloned().map(written).collect()),
        Value::Map(map) => {
            Value::Map(map.entries().map(|(key, value)| (key.clone(), written(value.clone()))).collect())
        }
        Value::Text(text) => Value::Text(Text::interned(&text)),
        other => other,
    }
}

fn unwrap_block(expr: Expr) -> Expr {
    match expr.kind {
        ExprKind::Block(mut only) if only.len() == 1 && !matches!(only[0].kind, ExprKind::Let(..)) => {
            only.remove(0)
        }
        _ => expr,
    }
}

/// An array or map that is written out in full is made once, and shared until it is changed.
fn collection(op: Op, items: Vec<Expr>, position: Position) -> Expr {
    let known: Option<Vec<_>> = items.iter().map(|item| item.known_value().cloned()).collect();
    let made = known.filter(|known| !known.is_empty()).and_then(|mut known| match &op {
        Op::Map(record) => record.build(&mut known).ok(),
        _ => Value::array(known).ok(),
    });
    made.map_or_else(|| operation(op, position, items, None), |value| literal(value, position))
}
