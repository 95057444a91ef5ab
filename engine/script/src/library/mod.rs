//! Rhai itself: its parser and its standard library.

pub(crate) mod functions;
mod signatures;

use std::cell::Cell;
use std::rc::Rc;

use rhai::packages::{Package, StandardPackage};
use rhai::{AST, Dynamic, Engine, ImmutableString, Module, OptimizationLevel, ParseError, Scope, Token};
use rustc_hash::FxHashMap;

use crate::{Error, limits};
use functions::WITHHELD;
use rhai::{LexError, Position};
use signatures::Signatures;

/// Words that Rhai reserves and Hotfoot does not. The rewrite resolves `this` itself.
const ORDINARY_NAMES: [&str; 9] =
    ["this", "spawn", "go", "default", "new", "use", "match", "static", "shared"];

/// Rhai refuses such a word as a function's name whatever its token is, so there it is given this ending.
pub(crate) const DISGUISE: &str = "__as_a_function_name";

/// Stands in the text for a case of a `switch` that names a constant, as Rhai takes only literals there.
pub(crate) const NAMED_CASE: char = '\u{1}';

/// The string that Rhai is given for such a case.
pub(crate) fn case_marker(position: Position) -> String {
    format!("{}:{}", position.line().unwrap_or(0), position.position().unwrap_or(0)) + "__as_a_named_case"
}

/// An error that a Rhai value can carry.
pub(crate) type HeldError = Rc<Cell<Option<Error>>>;

pub(crate) struct Library {
    pub engine: Engine,
    pub standard: Rc<Module>,
    arities: FxHashMap<ImmutableString, Vec<usize>>,
    pub signatures: Signatures,
    /// Raises `held`, and catches it as `described`. Only Rhai can make what `catch` sees of its errors.
    catch: AST,
}

impl Library {
    /// `add_own` registers what is to count as part of the library.
    pub fn new(add_own: impl FnOnce(&mut Engine)) -> Self {
        let standard = StandardPackage::new().as_shared_module();
        let mut engine = Engine::new_raw();
        engine.register_global_module(standard.clone());
        engine.set_optimization_level(OptimizationLevel::None);
        engine.set_max_expr_depths(limits::EXPRESSION_DEPTH, limits::EXPRESSION_DEPTH);
        // Hotfoot counts calls itself.
        engine.set_max_call_levels(usize::MAX);
        let follows_fn = Cell::new(false);
        #[expect(deprecated, reason = "Rhai marks what may change between versions, and ours is pinned")]
        engine.on_parse_token(move |token, position, _| match (follows_fn.replace(token == Token::Fn), token) {
            (true, Token::Reserved(word)) if ORDINARY_NAMES.contains(&word.as_str()) && *word != "this" => {
                Token::Identifier(Box::new(format!("{word}{DISGUISE}").into()))
            }
            (_, Token::Reserved(word)) if ORDINARY_NAMES.contains(&word.as_str()) => Token::Identifier(word),
            (_, Token::LexError(error)) if matches!(&*error, LexError::UnexpectedInput(text) if text.starts_with(NAMED_CASE)) => {
Token::StringConstant(Box::new(case_marker(position).into()))
}
(_, other) => other,
        });
        let unused = |_: &mut rhai::EvalContext, _: &[rhai::Expression]| Ok(Dynamic::UNIT);
        engine
            .register_custom_syntax(["await", "$expr$"], false, unused)
            .expect("Rhai reserves the word for such use");
        add_own(&mut engine);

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
        let signatures = Signatures::of(&engine, |name| arities.contains_key(name));
        engine.register_fn("raise", |held: HeldError| held.take().map_or(Ok(()), Err));
        let catch = engine.compile("try { raise(held); } catch (error) { described = error; throw; }");
        Self { catch: catch.expect("this is Rhai"), engine, standard, signatures, arities }
    }

    /// The error as `catch (error)` sees it.
    pub fn describe(&self, held: &HeldError) -> Dynamic {
        let mut scope = Scope::new();
        scope.push("held", held.clone()).push("described", ());
        held.set(self.engine.run_ast_with_scope(&mut scope, &self.catch).err());
        scope.remove("described").unwrap_or_default()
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
