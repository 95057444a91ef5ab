//! Rhai itself: its parser and its standard library.

pub(crate) mod functions;
mod signatures;

use std::cell::Cell;
use std::rc::Rc;

use rhai::packages::{Package, StandardPackage};
use rhai::{
    AST, Array, Dynamic, Engine, Expr, FnCallExpr, ImmutableString, Module, OptimizationLevel, ParseError,
    Stmt, Token,
};
use rustc_hash::FxHashMap;

use crate::ir::{BinaryOp, UnaryOp};
use crate::limits;
use crate::value::peek;
use functions::WITHHELD;
use signatures::Signatures;

/// Words that Rhai reserves and Hotfoot does not. The rewrite resolves `this` itself.
const ORDINARY_NAMES: [&str; 9] =
    ["this", "spawn", "go", "default", "new", "use", "match", "static", "shared"];

/// Rhai refuses such a word as a function's name whatever its token is, so there it is given this ending.
pub(crate) const DISGUISE: &str = "__as_a_function_name";

pub(crate) struct Library {
    pub engine: Engine,
    pub standard: Rc<Module>,
    /// The functions through which the library calls closures.
    pub callbacks: Rc<Module>,
    arities: FxHashMap<ImmutableString, Vec<usize>>,
    pub signatures: Signatures,
    /// A parsed use of each operator, since only the parser can make one.
    operators: Vec<FnCallExpr>,
}

impl Library {
    /// `add_own` registers what is to count as part of the library.
    pub fn new(add_own: impl FnOnce(&mut Engine), callbacks: Rc<Module>) -> Self {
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
        add_own(&mut engine);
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
        let signatures = Signatures::of(&engine, |name| arities.contains_key(name));
        Self { operators: operators.collect(), engine, standard, callbacks, signatures, arities }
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
}

/// A negative `start` counts from the end.
fn index_of_text(array: &mut Array, text: &str, start: i64) -> i64 {
    let start = if start < 0 { start.saturating_add(array.len() as i64).max(0) } else { start };
    let is_it = |item: &Dynamic| {
        peek::<ImmutableString>(item).is_some_and(|item| item == text)
            || item.as_char().is_ok_and(|char| text.chars().eq([char]))
    };
    array.iter().skip(start as usize).position(is_it).map_or(-1, |index| start + index as i64)
}
