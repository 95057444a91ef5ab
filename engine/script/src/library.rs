//! Rhai itself: its parser, its standard library, and its interpreter as others here borrow it.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

use rhai::packages::{Package, StandardPackage};
use rhai::{
    AST, Array, Caches, CustomExpr, Dynamic, Engine, EvalContext, Expr, Expression, FnCallExpr,
    GlobalRuntimeState, ImmutableString, Module, NativeCallContext, OptimizationLevel, ParseError, Position,
    Scope, Stmt, Token,
};
use rustc_hash::FxHashMap;

use crate::ir::{BinaryOp, UnaryOp};
use crate::{Closure, Handle, Node, Result, Vm, limits};

/// Words that Rhai reserves and Hotfoot does not. The rewrite resolves `this` itself.
const ORDINARY_NAMES: [&str; 9] =
    ["this", "spawn", "go", "default", "new", "use", "match", "static", "shared"];

/// Rhai refuses such a word as a function's name whatever its token is, so there it is given this ending.
pub(crate) const DISGUISE: &str = "__as_a_function_name";

/// Library functions that scripts do not get: they reach outside the game, or need Rhai's own scopes and values.
const WITHHELD: [&str; 9] =
    ["sleep", "timestamp", "elapsed", "exit", "tag", "set_tag", "get$tag", "set$tag", "get_fn_metadata_list"];

/// The library functions that change their first argument. The others are lent shared values, uncopied.
const CHANGING: [&str; 35] = [
    "append",
    "chop",
    "clear",
    "crop",
    "dedup",
    "drain",
    "fill_with",
    "for_each",
    "insert",
    "make_lower",
    "make_upper",
    "mixin",
    "pad",
    "pop",
    "push",
    "remove",
    "replace",
    "retain",
    "reverse",
    "set",
    "set_bit",
    "set_bits",
    "shift",
    "sort",
    "sort_by",
    "sort_desc",
    "splice",
    "split",
    "take",
    "trim",
    "truncate",
    "write_ascii",
    "write_be",
    "write_le",
    "write_utf8",
];

/// Not a word, so no script can write it.
const HOOK: &str = "$hook";

/// Rust code inside one of Rhai's trees, which evaluates its inputs as it sees fit.
type Hook = Rc<dyn Fn(&Vm, &mut EvalContext, &[Expression]) -> Result<Dynamic>>;

pub(crate) struct Library {
    pub engine: Engine,
    standard: Rc<Module>,
    arities: FxHashMap<ImmutableString, Vec<usize>>,
    pub signatures: crate::api::Signatures,
    /// A parsed use of each operator, since only the parser can make one.
    operators: Vec<FnCallExpr>,
}

impl Library {
    pub fn new() -> Self {
        let standard = StandardPackage::new().as_shared_module();
        let mut engine = Engine::new_raw();
        engine.register_global_module(standard.clone());
        engine.set_optimization_level(OptimizationLevel::None);
        engine.set_max_expr_depths(limits::EXPRESSION_DEPTH, limits::EXPRESSION_DEPTH);
        // Hotfoot counts calls itself.
        engine.set_max_call_levels(usize::MAX);
        let follows_fn = Cell::new(false);
        #[expect(deprecated, reason = "Rhai marks what may change between versions, and ours is pinned")]
        engine.on_parse_token(move |token, _, _| match (follows_fn.replace(token == Token::Fn), token) {
            (true, Token::Reserved(word)) if ORDINARY_NAMES.contains(&word.as_str()) && *word != "this" => {
                Token::Identifier(Box::new(format!("{word}{DISGUISE}").into()))
            }
            (_, Token::Reserved(word)) if ORDINARY_NAMES.contains(&word.as_str()) => Token::Identifier(word),
            (_, other) => other,
        });
        engine.register_custom_syntax_with_state_raw(
            HOOK,
            |_, _, _| Ok(None),
            false,
            |context, inputs, state| {
                let hook = crate::value::peek::<Hook>(state).ok_or("a hook has no code")?;
                hook(&*vm_of(context.tag())?, context, inputs)
            },
        );
        register_handles(&mut engine);
        // Rhai's own would first try to call a function of that name on each item.
        engine.register_fn("index_of", |array: &mut Array, text: &str| index_of_text(array, text, 0));
        engine.register_fn("index_of", index_of_text);

        let mut arities = FxHashMap::<ImmutableString, Vec<usize>>::default();
        let describe = |info: rhai::FuncInfo| Some((info.metadata.name.clone(), info.metadata.num_params));
        for (name, arity) in engine.collect_fn_metadata(None, describe, true) {
            let known = arities.entry(name.into()).or_default();
            if !known.contains(&arity) {
                known.push(arity);
                known.sort_unstable();
            }
        }
        arities.retain(|name, _| !WITHHELD.contains(&name.as_str()));
        let unary = UnaryOp::ALL.iter().map(|(_, symbol)| format!("{symbol}a;"));
        let uses: String =
            unary.chain(BinaryOp::ALL.iter().map(|(_, symbol)| format!("a {symbol} b;"))).collect();
        let parsed = engine.compile(uses).expect("these are Rhai's operators");
        let operators = parsed.statements().iter().filter_map(|statement| match statement {
            Stmt::Expr(expr) if let Expr::FnCall(call, _) = &**expr => Some((**call).clone()),
            Stmt::FnCall(call, _) => Some((**call).clone()),
            _ => None,
        });
        let signatures = crate::api::Signatures::of(&engine, |name| arities.contains_key(name));
        Self { operators: operators.collect(), engine, standard, signatures, arities }
    }

    pub fn operator(&self, symbol: &str, operands: usize) -> Option<&FnCallExpr> {
        self.operators.iter().find(|call| call.name == symbol && call.args.len() == operands)
    }

    pub fn parse(&self, text: &str) -> std::result::Result<AST, ParseError> {
        self.engine.compile(text)
    }

    pub fn arities(&self, name: &str) -> &[usize] {
        self.arities.get(name).map_or(&[], Vec::as_slice)
    }

    /// Sorted.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let words = self.arities.keys().map(ImmutableString::as_str);
        let mut names: Vec<_> = words.filter(|name| rhai::is_valid_identifier(name)).collect();
        names.sort_unstable();
        names.into_iter()
    }

    pub fn changes_first_argument(name: &str) -> bool {
        CHANGING.contains(&name)
    }
}

/// A negative `start` counts from the end.
fn index_of_text(array: &mut Array, text: &str, start: i64) -> i64 {
    let start = if start < 0 { start.saturating_add(array.len() as i64).max(0) } else { start };
    let is_it = |item: &Dynamic| {
        crate::value::peek::<ImmutableString>(item).is_some_and(|item| item == text)
            || item.as_char().is_ok_and(|char| text.chars().eq([char]))
    };
    array.iter().skip(start as usize).position(is_it).map_or(-1, |index| start + index as i64)
}

fn vm_of(tag: &Dynamic) -> Result<Rc<Vm>> {
    Ok(crate::value::peek::<Weak<Vm>>(tag).and_then(Weak::upgrade).ok_or("the game has ended")?)
}

fn register_handles(engine: &mut Engine) {
    engine.register_type_with_name::<Node>("node");
    engine.register_type_with_name::<Handle>("handle");
    engine.register_type_with_name::<Rc<Closure>>("Fn");
    engine.register_fn("==", |a: Node, b: Node| a == b);
    engine.register_fn("!=", |a: Node, b: Node| a != b);
    engine.register_fn("==", |a: Handle, b: Handle| a == b);
    engine.register_fn("!=", |a: Handle, b: Handle| a != b);
    engine.register_get("name", |closure: &mut Rc<Closure>| closure.name().to_owned());
    for name in ["to_string", "to_debug"] {
        engine.register_fn(name, |context: NativeCallContext, node: &mut Node| -> Result<String> {
            Ok(vm_of(context.tag().unwrap_or(&Dynamic::UNIT))?.host().node_name(*node))
        });
        engine.register_fn(name, |handle: &mut Handle| handle.kind.name.to_owned());
        engine.register_fn(name, |closure: &mut Rc<Closure>| format!("Fn({})", closure.name()));
    }
}

/// Refuses a call that would turn its arguments into too long a text.
#[inline]
pub(crate) fn check_text_made(name: &str, arguments: &[&mut Dynamic]) -> Result<()> {
    let makes_text = match name {
        "to_string" | "to_debug" | "to_json" => true,
        "+" => arguments.iter().any(|argument| argument.is_string()),
        "+=" | "append" => arguments.first().is_some_and(|first| first.is_string()),
        _ => false,
    };
    arguments.iter().filter(|_| makes_text).try_for_each(|argument| crate::operate::check_as_text(argument))
}

/// An expression for Rhai's interpreter that runs `hook`.
pub(crate) fn hook(
    position: Position,
    inputs: impl IntoIterator<Item = Expr>,
    hook: impl Fn(&Vm, &mut EvalContext, &[Expression]) -> Result<Dynamic> + 'static,
) -> Expr {
    let custom = CustomExpr {
        inputs: inputs.into_iter().collect(),
        tokens: [HOOK.into()].into_iter().collect(),
        state: Dynamic::from(Rc::new(hook) as Hook),
        scope_may_be_changed: false,
        self_terminated: false,
    };
    Expr::Custom(Box::new(custom), position)
}

/// What Rhai's interpreter keeps between calls. Calls nest, so there is one for each depth.
struct Context {
    global: GlobalRuntimeState,
    caches: Caches,
    scope: Scope<'static>,
}

/// One game's use of Rhai.
pub(crate) struct Rhai {
    vm: Weak<Vm>,
    #[expect(clippy::vec_box, reason = "a context is large, and moves in and out at every call")]
    idle: RefCell<Vec<Box<Context>>>,
    /// For calls that need no scope. It has the standard library as an import, the only way to its iterators.
    unscoped: OnceCell<GlobalRuntimeState>,
    callbacks: Rc<Module>,
    /// An empty buffer for building strings in.
    pub text: Cell<String>,
}

impl Rhai {
    pub fn new(vm: Weak<Vm>) -> Self {
        Self {
            vm,
            idle: RefCell::default(),
            unscoped: OnceCell::new(),
            callbacks: crate::operate::callback_module(),
            text: Cell::default(),
        }
    }
}

impl Vm {
    pub(crate) fn shared(&self) -> Result<Rc<Self>> {
        Ok(self.rhai.vm.upgrade().ok_or("the game has ended")?)
    }

    fn new_global(&self) -> GlobalRuntimeState {
        let mut global = self.api().library.engine.new_global_runtime_state();
        global.tag = Dynamic::from(self.rhai.vm.clone());
        global.lib.push(self.rhai.callbacks.clone());
        global
    }

    #[inline]
    pub(crate) fn idle_rhai(&self) -> &GlobalRuntimeState {
        self.rhai.unscoped.get_or_init(|| {
            let mut global = self.new_global();
            global.push_import("standard", self.api().library.standard.clone());
            global
        })
    }

    /// Runs `work` with Rhai's interpreter, an empty scope and that `this`.
    #[inline]
    pub(crate) fn with_rhai<R>(
        &self,
        this: Option<&mut Dynamic>,
        work: impl FnOnce(&mut EvalContext) -> R,
    ) -> R {
        let engine = &self.api().library.engine;
        let idle = self.rhai.idle.borrow_mut().pop();
        let mut context = idle.unwrap_or_else(|| {
            Box::new(Context { global: self.new_global(), caches: Caches::new(), scope: Scope::new() })
        });
        let Context { global, caches, scope } = &mut *context;
        let result = work(&mut EvalContext::new(engine, global, caches, scope, this));
        if !context.scope.is_empty() {
            context.scope.clear();
        }
        self.rhai.idle.borrow_mut().push(context);
        result
    }

    /// Calls a function or operator of Rhai's library. With `keep_first`, that argument is not consumed.
    pub(crate) fn call_library(
        &self,
        name: &str,
        keep_first: bool,
        arguments: &mut [&mut Dynamic],
    ) -> Result<Dynamic> {
        check_text_made(name, arguments)?;
        self.with_rhai(None, |rhai| rhai.call_native_fn_raw(name, keep_first, arguments))
    }

    pub(crate) fn evaluate(&self, this: &mut Dynamic, expr: &Expr) -> Result<Dynamic> {
        self.with_rhai(Some(this), |rhai| rhai.eval_expression_tree(&expr.into()))
    }

    /// What Rhai's `for` would loop over.
    pub(crate) fn iterate(&self, items: Dynamic) -> Option<Box<dyn Iterator<Item = Result<Dynamic>>>> {
        Some(self.idle_rhai().get_iter(items.type_id())?(items))
    }
}
