//! The top level of a file: its base, imports, constants and fields, and the [`Unit`] that they make.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use hotfoot_problem::Problem;
use rhai::{AST, ASTFlags, Position, Stmt};

use super::{Environment, Rewriter, comment_above};
use crate::Settled;
use crate::ir::{Constant, Expr, Op};
use crate::unit::{Field, Hook, Referent, Tunable, Unit, place_of};

/// The module name by which a script reaches what it has replaced.
const BASE: &str = "base";

static NEXT_UNIT: AtomicU64 = AtomicU64::new(1);

impl<'a> Rewriter<'a> {
    pub(super) fn unit(&mut self, ast: &'a AST, environment: &mut dyn Environment) -> Unit {
        let declarations: Vec<_> =
            ast.statements().iter().filter_map(|statement| self.declare(statement, environment)).collect();
        // By field. Those that are left as the base has them stay `None`.
        let mut fields: Vec<_> = self.field_names.iter().map(|_| None).collect();
        let (mut constants, mut seen_fields) =
            (Vec::new(), self.base.as_ref().map_or(0, |base| base.fields.len()));
        for (name, value, flags) in declarations {
            if let Some(index) = self.field_names.iter().position(|field| *field == name.name) {
                if fields[index].is_some() {
                    self.error(name.pos, format!("`{}` is declared already", name.name), None);
                }
                self.visible_fields = seen_fields;
                fields[index] = Some(self.field(name, value, flags.contains(ASTFlags::EXPORTED)));
                seen_fields = seen_fields.max(index + 1);
            } else {
                self.visible_fields = 0;
                constants.push((self.constants[constants.len()].clone(), self.initializer(name, value)));
            }
        }
        self.visible_fields = 0;
        let mut functions: Vec<_> =
            self.named.clone().into_iter().map(|named| self.named_function(named)).collect();
        functions.append(&mut self.unnamed);
        let hooks = Hook::ALL.map(|hook| self.hook(hook, &functions));
        let mut unit = Unit {
            id: NEXT_UNIT.fetch_add(1, Ordering::Relaxed),
            source: self.source.clone(),
            base: self.base.clone(),
            imports: self.imports.drain(..).filter_map(|(name, unit)| Some((name.into(), unit?))).collect(),
            constants,
            field_indices: self.field_names.drain(..).map(Into::into).zip(0..).collect(),
            fields: Vec::new(),
            functions,
            inherited: Vec::new(),
            has_node_paths: false,
            closure_keys: std::mem::take(&mut self.closure_keys),
            function_indices: self
                .function_indices
                .drain()
                .map(|(name, indices)| (name.into(), indices))
                .collect(),
            hooks,
            replacement: RefCell::new(None),
        };
        inherit(&mut unit, fields);
        unit
    }

    /// Makes a top-level statement's name known to the whole file.
    fn declare(
        &mut self,
        statement: &'a Stmt,
        environment: &mut dyn Environment,
    ) -> Option<(&'a rhai::Ident, &'a rhai::Expr, ASTFlags)> {
        match statement {
            Stmt::Var(declaration, flags, _) => {
                let (name, value, _) = &**declaration;
                let (is_constant, is_field) =
                    (flags.contains(ASTFlags::CONSTANT), self.field_names.contains(&name.name));
                if name.name == "this" || (is_constant && is_field) || self.constant(&name.name).is_some() {
                    let has_it = |base: &&Rc<Unit>| {
                        base.constant(&name.name).is_some() || base.field(&name.name).is_some()
                    };
                    let help = self.base.as_ref().filter(has_it).map(|base| {
                        format!(
                            "it comes from {}, and only a function or a `let` can be replaced",
                            base.path()
                        )
                    });
                    self.error(name.pos, format!("`{}` is declared already", name.name), help);
                    return None;
                } else if is_constant {
                    self.constants.push(Rc::new(Constant {
                        name: name.name.as_str().into(),
                        value: Settled::default(),
                    }));
                } else if !is_field {
                    self.field_names.push(name.name.clone());
                }
                return Some((name, value, *flags));
            }
            Stmt::Import(import, position) => {
                let start = place_of(self.source, *position).span().start;
                match self.source.text()[start..].starts_with("extends") {
                    true => self.extends(&import.0, &import.1, *position, environment),
                    false => self.import(&import.0, &import.1, *position, environment),
                }
            }
            Stmt::Noop(_) => {}
            other => {
                let cause =
                    "the top level holds only `let`, `export let`, `const`, `import`, `extends` and `fn`";
                self.error(other.position(), cause, "move this into `fn ready()`".to_owned());
            }
        }
        None
    }

    /// `None` where a problem says why there is no such unit.
    fn load(
        &mut self,
        path: &str,
        position: Position,
        environment: &mut dyn Environment,
    ) -> Option<Rc<Unit>> {
        let unit = environment.import(path, &place_of(self.source, position));
        self.import_failed |= !unit.as_ref().is_ok_and(|unit| environment.is_sound(unit));
        let unit = unit.map_err(|problem| self.problems.extend(problem)).ok()?;
        self.closure_keys.extend(unit.closure_keys.iter().cloned());
        self.closure_keys.sort_unstable();
        self.closure_keys.dedup();
        Some(unit)
    }

    fn import(
        &mut self,
        path: &rhai::Expr,
        name: &rhai::Ident,
        position: Position,
        environment: &mut dyn Environment,
    ) {
        if name.name == BASE && self.base.is_some() {
            self.error(
                name.pos,
                "`base` is the script that this one extends",
                "choose another name".to_owned(),
            );
            return;
        }
        let unit = match path {
            rhai::Expr::StringConstant(path, at) if !name.name.is_empty() => {
                self.load(path, *at, environment)
            }
            _ => {
                self.refuse(
                    position,
                    "an import needs a path in quotes and a name",
                    "import \"scripts/util\" as util;",
                );
                None
            }
        };
        self.imports.push((name.name.clone(), unit));
    }

    fn refuse(&mut self, position: Position, cause: &str, example: &str) {
        self.import_failed = true;
        self.problems.push(
            Problem::error(place_of(self.source, position), cause)
                .with_help(format!("write it as `{example}`")),
        );
    }

    fn extends(
        &mut self,
        path: &rhai::Expr,
        name: &rhai::Ident,
        position: Position,
        environment: &mut dyn Environment,
    ) {
        let (rhai::Expr::StringConstant(path, at), "") = (path, name.name.as_str()) else {
            return self.refuse(
                position,
                "`extends` takes a path in quotes, and nothing else",
                "extends \"scripts/enemy\";",
            );
        };
        if self.imports.iter().any(|(name, _)| name == BASE) {
            let cause = if self.base.is_some() {
                "a script can extend only one other"
            } else {
                "an import has the name `base` already"
            };
            self.error(position, cause, "`base` is the name of the script that is extended".to_owned());
        } else if !self.field_names.is_empty() || !self.constants.is_empty() {
            self.error(
                position,
                "`extends` comes before any `let` or `const`",
                "move it to the top".to_owned(),
            );
            self.lacks_base = true;
        } else {
            self.base = self.load(path, *at, environment);
            self.lacks_base = self.base.is_none();
            if let Some(base) = &self.base {
                self.field_names.extend(base.fields.iter().map(|field| field.name.as_str().into()));
                let modules = base.imports.iter().filter(|(name, _)| *name != BASE);
                self.imports
                    .splice(0..0, modules.map(|(name, unit)| (name.as_str().into(), Some(unit.clone()))));
            }
            self.imports.push((BASE.into(), self.base.clone()));
        }
    }

    /// A field that replaces a tunable of the base stays one, with its help and limits unless it has its own.
    fn field(&mut self, name: &rhai::Ident, value: &'a rhai::Expr, is_exported: bool) -> Field {
        let replaced =
            self.base.as_ref().and_then(|base| base.fields[base.field(&name.name)?].tunable.clone());
        self.in_tunable = is_exported || replaced.is_some();
        let (default, limits) = match value {
            rhai::Expr::FnCall(call, _)
                if self.in_tunable && call.name == "tunable" && (1..=3).contains(&call.args.len()) =>
            {
                (&call.args[0], &call.args[1..])
            }
            _ => (value, &[][..]),
        };
        let initializer = self.initializer(name, default);
        let names = referent(&self.unnamed[initializer - self.named.len()].body);
        let tunable = self.in_tunable.then(|| {
            let own_help =
                Some(comment_above(&place_of(self.source, name.pos))).filter(|help| !help.is_empty());
            let kept = replaced.as_ref().filter(|_| limits.is_empty());
            Tunable {
                help: own_help.or_else(|| Some(replaced.as_ref()?.help.clone())).unwrap_or_default(),
                limit_functions: limits.iter().map(|limit| self.initializer(name, limit)).collect(),
                limits: kept.map_or_else(OnceCell::new, |tunable| tunable.limits.clone()),
                names: replaced.as_ref().and_then(|tunable| tunable.names).or(names),
            }
        });
        self.in_tunable = false;
        Field {
            name: name.name.as_str().into(),
            position: name.pos,
            initializer,
            default: Settled::default(),
            tunable,
        }
    }
}

fn referent(default: &Expr) -> Option<Referent> {
    let operation = default.operation()?;
    match &operation.site.op {
        Op::Array => operation.operands.iter().find_map(referent),
        Op::Call(callee) if callee.name == "node_path" => Some(Referent::Node),
        Op::Call(callee) if callee.name == "file" => Some(Referent::File),
        _ => None,
    }
}

/// Gives the unit its fields, and the functions and hooks of its base that it has not replaced.
fn inherit(unit: &mut Unit, own_fields: Vec<Option<Field>>) {
    let base = unit.base.clone();
    let take = |unit: &mut Unit, base: &Rc<Unit>, index| {
        unit.inherited.push(base.function_at(index));
        unit.functions.len() + unit.inherited.len() - 1
    };
    for (index, own) in own_fields.into_iter().enumerate() {
        let field = own.or_else(|| {
            let (base, default) = (base.as_ref()?, Settled::default());
            let Field { name, position, initializer, tunable, .. } = &base.fields[index];
            base.fields[index].default.get().inspect(|&value| default.set(value.clone()));
            let initializer = take(unit, base, *initializer);
            Some(Field {
                name: name.clone(),
                position: *position,
                initializer,
                default,
                tunable: tunable.clone(),
            })
        });
        unit.fields.extend(field);
    }
    unit.has_node_paths = unit.fields.iter().any(|field| field.names() == Some(Referent::Node));
    let Some(base) = &base else { return };
    for (index, function) in base.named_functions() {
        if unit.function(&function.name, function.parameters.len()).is_none() {
            let index = take(unit, base, index);
            unit.function_indices.entry(function.name.clone()).or_default().push(index);
        }
    }
    unit.hooks = Hook::ALL.map(|hook| unit.function(hook.name(), hook.parameters().len()));
}
