//! The one rewrite of a script at load: from Rhai's tree to a [`Unit`], with every name resolved.

mod calls;
mod chains;
mod control;
mod expressions;
mod functions;
mod recovery;
mod scopes;
mod syntax;

use std::cell::{OnceCell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicU64, Ordering};

use hotfoot_problem::{Place, Problem, Source};
use rhai::{AST, ASTFlags, ImmutableString, Position, ScriptFuncDef, Stmt};
use rustc_hash::FxHashMap;

use crate::ir::{Constant, Expr, ExprKind};
use crate::unit::{Field, Function, Role, Tunable, Unit, place_of};
use crate::{Api, Global, Hook, Settled, Value};
use scopes::Scopes;

pub use syntax::{comment_above, syntax_errors};

/// What a script's names can refer to beyond the [`Api`].
pub trait Environment {
    /// The project's own globals: action constants and autoloads.
    fn globals(&self) -> Vec<(&str, Global)>;

    /// The unit that `import "path"` means. `None` inside says that its problems are reported already.
    fn import(&mut self, path: &str, place: &Place) -> Result<Rc<Unit>, Option<Problem>>;

    /// Whether a unit from [`Environment::import`] is free of errors. One that is not only serves to look up names.
    fn is_sound(&self, _module: &Unit) -> bool {
        true
    }

    /// Whether the file may call the functions for tests.
    fn is_test(&self, path: &str) -> bool;
}

static NEXT_UNIT: AtomicU64 = AtomicU64::new(1);

pub(crate) struct Rewritten {
    pub unit: Rc<Unit>,
    pub problems: Vec<Problem>,
    /// Whether everything that it imports could be loaded.
    pub has_imports: bool,
}

/// Fails only where parsing cannot go on past an error.
pub(crate) fn rewrite(
    api: &Api,
    source: &Source,
    environment: &mut dyn Environment,
) -> Result<Rewritten, Vec<Problem>> {
    let (ast, mut problems) = syntax::parse(api, source)?;
    let mut has_imports = true;
    let unit = Rc::new_cyclic(|unit| {
        let mut rewriter = Rewriter::new(api, source, &ast, unit.clone(), environment);
        let unit = rewriter.unit(&ast, environment);
        problems.append(&mut rewriter.problems);
        has_imports = !rewriter.import_failed;
        unit
    });
    Ok(Rewritten { unit, problems, has_imports })
}

struct Rewriter<'a> {
    api: &'a Api,
    source: &'a Source,
    unit: Weak<Unit>,
    in_test: bool,
    globals: Vec<(ImmutableString, Global)>,
    /// `None` where the import failed.
    imports: Vec<(ImmutableString, Option<Rc<Unit>>)>,
    import_failed: bool,
    constants: Vec<Rc<Constant>>,
    field_names: Vec<ImmutableString>,
    /// How many fields go by their bare names here: the earlier ones, in an initializer.
    visible_fields: usize,
    named: Vec<&'a ScriptFuncDef>,
    function_indices: FxHashMap<ImmutableString, Vec<usize>>,
    closures: FxHashMap<&'a str, &'a ScriptFuncDef>,
    /// The keys under which this file writes closures into maps. A method of such a name may change its map.
    closure_keys: Vec<ImmutableString>,
    /// Initializers and closures, which are numbered after the named functions.
    unnamed: Vec<Function>,
    scopes: Scopes,
    /// The [`Function::context`] of what is being rewritten.
    context: u64,
    problems: Vec<Problem>,
}

fn name_of(definition: &ScriptFuncDef) -> &str {
    definition.name.strip_suffix(crate::library::DISGUISE).unwrap_or(&definition.name)
}

fn body_of(definition: &ScriptFuncDef) -> &rhai::StmtBlock {
    let rhai::ScriptFuncPayload::Statements(body) = &definition.body;
    body
}

impl<'a> Rewriter<'a> {
    fn new(
        api: &'a Api,
        source: &'a Source,
        ast: &'a AST,
        unit: Weak<Unit>,
        environment: &dyn Environment,
    ) -> Self {
        let definitions = ast.iter_fn_def().map(|definition| &**definition);
        let (mut named, closures): (Vec<_>, Vec<_>) =
            definitions.partition(|definition| rhai::is_valid_identifier(&definition.name));
        named.sort_by_key(|definition| body_of(definition).position());
        let mut function_indices = FxHashMap::<ImmutableString, Vec<_>>::default();
        for (index, definition) in named.iter().enumerate() {
            function_indices.entry(name_of(definition).into()).or_default().push(index);
        }
        let declared = api.globals().iter().map(|global| (global.name, global.meaning.clone()));
        Self {
            api,
            source,
            unit,
            in_test: environment.is_test(source.path()),
            globals: declared
                .chain(environment.globals())
                .map(|(name, meaning)| (name.into(), meaning))
                .collect(),
            imports: Vec::new(),
            import_failed: false,
            constants: Vec::new(),
            field_names: Vec::new(),
            visible_fields: 0,
            named,
            function_indices,
            closures: closures.into_iter().map(|definition| (definition.name.as_str(), definition)).collect(),
            closure_keys: syntax::closure_keys(ast),
            unnamed: Vec::new(),
            scopes: Scopes::default(),
            context: 0,
            problems: Vec::new(),
        }
    }

    fn unit(&mut self, ast: &'a AST, environment: &mut dyn Environment) -> Unit {
        let declarations: Vec<_> =
            ast.statements().iter().filter_map(|statement| self.declare(statement, environment)).collect();
        let (mut constants, mut fields) = (Vec::new(), Vec::new());
        for (name, value, flags) in declarations {
            if flags.contains(ASTFlags::CONSTANT) {
                self.visible_fields = 0;
                constants.push((self.constants[constants.len()].clone(), self.initializer(name, value)));
            } else {
                self.visible_fields = fields.len();
                fields.push(self.field(name, value, flags.contains(ASTFlags::EXPORTED)));
            }
        }
        self.visible_fields = 0;
        let mut functions: Vec<_> =
            self.named.clone().into_iter().map(|named| self.named_function(named)).collect();
        functions.append(&mut self.unnamed);
        let hooks = Hook::ALL.map(|hook| self.hook(hook, &functions));
        Unit {
            id: NEXT_UNIT.fetch_add(1, Ordering::Relaxed),
            source: self.source.clone(),
            imports: self.imports.drain(..).filter_map(|(name, unit)| Some((name.into(), unit?))).collect(),
            constants,
            field_indices: self.field_names.drain(..).map(Into::into).zip(0..).collect(),
            fields,
            functions,
            function_indices: self
                .function_indices
                .drain()
                .map(|(name, indices)| (name.into(), indices))
                .collect(),
            hooks,
            replacement: RefCell::new(None),
        }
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
                if name.name == "this"
                    || self.field_names.contains(&name.name)
                    || self.constant(&name.name).is_some()
                {
                    self.error(name.pos, format!("`{}` is declared already", name.name), None);
                    return None;
                } else if flags.contains(ASTFlags::CONSTANT) {
                    self.constants.push(Rc::new(Constant {
                        name: name.name.as_str().into(),
                        value: Settled::default(),
                    }));
                } else {
                    self.field_names.push(name.name.clone());
                }
                return Some((name, value, *flags));
            }
            Stmt::Import(import, position) => self.import(&import.0, &import.1, *position, environment),
            Stmt::Noop(_) => {}
            other => {
                let cause = "the top level holds only `let`, `export let`, `const`, `import` and `fn`";
                self.error(other.position(), cause, "move this into `fn ready()`".to_owned());
            }
        }
        None
    }

    fn import(
        &mut self,
        path: &rhai::Expr,
        name: &rhai::Ident,
        position: Position,
        environment: &mut dyn Environment,
    ) {
        let unit = match path {
            rhai::Expr::StringConstant(path, at) if !name.name.is_empty() => {
                environment.import(path, &place_of(self.source, *at))
            }
            _ => Err(Some(
                Problem::error(
                    place_of(self.source, position),
                    "an import needs a path in quotes and a name",
                )
                .with_help("write it as `import \"scripts/util\" as util;`".to_owned()),
            )),
        };
        self.import_failed |= !unit.as_ref().is_ok_and(|unit| environment.is_sound(unit));
        let unit = unit.map_err(|problem| self.problems.extend(problem)).ok();
        self.imports.push((name.name.clone(), unit));
    }

    fn field(&mut self, name: &rhai::Ident, value: &'a rhai::Expr, exported: bool) -> Field {
        let (default, limits) = match value {
            rhai::Expr::FnCall(call, _)
                if exported && call.name == "tunable" && (1..=3).contains(&call.args.len()) =>
            {
                (&call.args[0], &call.args[1..])
            }
            _ => (value, &[][..]),
        };
        let initializer = self.initializer(name, default);
        let tunable = exported.then(|| Tunable {
            help: comment_above(&place_of(self.source, name.pos)),
            limit_functions: limits.iter().map(|limit| self.initializer(name, limit)).collect(),
            limits: OnceCell::new(),
        });
        Field {
            name: name.name.as_str().into(),
            position: name.pos,
            initializer,
            default: Settled::default(),
            tunable,
        }
    }

    fn initializer(&mut self, name: &rhai::Ident, value: &'a rhai::Expr) -> usize {
        let function =
            self.function(name.name.clone(), Role::Initializer, name.pos, &[], |this| this.expr(value));
        self.add_unnamed(function)
    }

    fn add_unnamed(&mut self, function: Function) -> usize {
        self.unnamed.push(function);
        self.named.len() + self.unnamed.len() - 1
    }

    fn named_function(&mut self, definition: &'a ScriptFuncDef) -> Function {
        let body = body_of(definition);
        let position = syntax::name_position(self.source, name_of(definition), body.position());
        if definition.this_type.is_some() {
            self.error(position, "`this` is always a node, so a function cannot name a type for it", None);
        }
        self.function(name_of(definition).into(), Role::Named, position, &definition.params, |this| {
            this.block(body)
        })
    }

    /// A function that has a hook's name and other parameters would never run, with no word why.
    fn hook(&mut self, hook: Hook, functions: &[Function]) -> Option<usize> {
        let Some(overloads) = self.function_indices.get(hook.name()) else {
            let in_godot: &[&str] = match hook {
                Hook::Ready => &["_ready"],
                Hook::Update => &["_process", "_physics_process"],
                Hook::Draw => &["_draw"],
                Hook::Reloaded | Hook::Freed => &[],
            };
            let function = &functions[in_godot.iter().find_map(|&name| self.function_indices.get(name))?[0]];
            let cause = format!("the engine never calls `{}`", function.name);
            let help = format!("write `fn {}({})`", hook.name(), hook.parameters().join(", "));
            self.problems
                .push(Problem::warning(place_of(self.source, function.position), cause).with_help(help));
            return None;
        };
        let found = overloads
            .iter()
            .copied()
            .find(|&index| functions[index].parameters.len() == hook.parameters().len());
        if found.is_none() {
            let signature = format!("{}({})", hook.name(), hook.parameters().join(", "));
            let cause = format!("the engine calls `{signature}`, and never this");
            let help = format!("write `fn {signature}`, or give it another name");
            let place = place_of(self.source, functions[overloads[0]].position);
            let problem =
                if matches!(hook, Hook::Ready | Hook::Update) { Problem::error } else { Problem::warning };
            self.problems.push(problem(place, cause).with_help(help));
        }
        found
    }

    fn constant(&self, name: &str) -> Option<&Rc<Constant>> {
        self.constants.iter().find(|constant| constant.name == name)
    }

    /// Reports a problem, and gives an expression to stand in for the wrong one.
    fn error(
        &mut self,
        position: Position,
        cause: impl Into<String>,
        help: impl Into<Option<String>>,
    ) -> Expr {
        self.problems.push(Problem::error(place_of(self.source, position), cause).with_help(help));
        Expr { kind: ExprKind::Block(Vec::new()), position }
    }
}

fn literal(value: Value, position: Position) -> Expr {
    Expr { kind: ExprKind::Literal(value), position }
}

fn operation(op: crate::ir::Op, position: Position, operands: Vec<Expr>, root: Option<Expr>) -> Expr {
    let site = Rc::new(crate::ir::Site { op, position });
    Expr { kind: ExprKind::Operation(Box::new(crate::ir::Operation { site, operands, root })), position }
}
