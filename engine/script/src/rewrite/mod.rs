//! The one rewrite of a script at load: from Rhai's tree to a [`Unit`], with every name resolved.

mod calls;
mod chains;
mod control;
mod declarations;
mod desugar;
mod expressions;
mod functions;
mod recovery;
mod scopes;
mod syntax;

use std::rc::{Rc, Weak};

use hotfoot_problem::{Place, Problem, Source};
use rhai::{AST, ImmutableString, Position, ScriptFuncDef};
use rustc_hash::FxHashMap;

use crate::ir::Link;
use crate::ir::{Constant, Expr, ExprKind};
use crate::unit::{Function, Role, Unit, place_of};
use crate::{Api, Global, Hook, Value};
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

    /// Does `work`, in which the host's functions may be asked for the project's data files.
    fn computing_constants(&mut self, work: &mut dyn FnMut()) {
        work();
    }
    /// Whether the file may call the functions for tests.
    fn is_test(&self, path: &str) -> bool;
}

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
    let (ast, named_cases, mut problems) = syntax::parse(api, source)?;
    let mut has_imports = true;
    let unit = Rc::new_cyclic(|unit| {
        let mut rewriter =
            Rewriter { named_cases, ..Rewriter::new(api, source, &ast, unit.clone(), environment) };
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
    base: Option<Rc<Unit>>,
    /// Whether it extends a file that cannot be read, from which any name may come.
    lacks_base: bool,
    /// Whether a tunable's default is being rewritten.
    in_tunable: bool,
    named_cases: desugar::NamedCases,
    constants: Vec<Rc<Constant>>,
    field_names: Vec<ImmutableString>,
    /// How many fields go by their bare names here: the earlier ones, in an initializer.
    visible_fields: usize,
    named: Vec<&'a ScriptFuncDef>,
    function_indices: FxHashMap<ImmutableString, Vec<usize>>,
    closures: FxHashMap<&'a str, &'a ScriptFuncDef>,
    /// The keys under which this file or a module of its writes closures into maps. A method of such a name may change its map.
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
            // A project's own global wins over one of the engine's.
            globals: (environment.globals().into_iter().chain(declared))
                .map(|(name, meaning)| (name.into(), meaning))
                .collect(),
            imports: Vec::new(),
            import_failed: false,
            base: None,
            lacks_base: false,
            in_tunable: false,
            named_cases: Default::default(),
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

    fn initializer(&mut self, name: &rhai::Ident, value: &'a rhai::Expr) -> usize {
        let function =
            self.function(name.name.clone(), Role::Initializer, name.pos, &[], |this| this.expr(value));
        self.forbid_await(&function, "wait in `ready`, and set the field there");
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
        let function =
            self.function(name_of(definition).into(), Role::Named, position, &definition.params, |this| {
                this.block(body)
            });
        let is_it = |hook: &Hook| {
            function.name == hook.name() && function.parameters.len() == hook.parameters().len()
        };
        if let Some(hook) = [Hook::Update, Hook::Draw, Hook::Freed].into_iter().find(is_it) {
            let help = match hook {
                Hook::Freed => "its node is about to go: have another node wait",
                _ => "it runs in every tick: move the waiting into a function of its own, and call that once",
            };
            self.forbid_await(&function, help);
        }
        function
    }

    fn forbid_await(&mut self, function: &Function, help: &str) {
        function.body.visit(&mut |expr| {
            if expr.is_await() {
                self.error(expr.position, format!("{} cannot `await`", function.title()), help.to_owned());
            }
        });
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
        if found.is_none() && self.base.as_ref().is_none_or(|base| base.hook(hook).is_none()) {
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
        let own = self.constants.iter().find(|constant| constant.name == name);
        own.or_else(|| self.base.as_ref()?.constant(name))
    }

    /// The functions of that name that it declares or inherits, each with its number of parameters. Its own come first.
    fn overloads(&self, name: &str) -> impl Iterator<Item = (Link, usize)> {
        let own = self.function_indices.get(name).into_iter().flatten();
        let own = own.map(|&index| (self.unit.clone(), index, self.named[index].params.len()));
        let inherited = self.base.iter().flat_map(move |base| {
            base.overloads(name).map(|(index, function)| {
                let (unit, index) = base.home_of(index);
                (Rc::downgrade(unit), index, function.parameters.len())
            })
        });
        own.chain(inherited).map(|(unit, index, count)| (Link { unit, index, is_virtual: true }, count))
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
