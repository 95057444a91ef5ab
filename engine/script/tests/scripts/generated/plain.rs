//! Rhai as it is published, given Hotfoot's maths functions: the definition of what a program means.

use std::any::TypeId;
use std::cell::RefCell;

use rhai::{Dynamic, Engine, EvalAltResult, NativeCallContext, OptimizationLevel, Position, Scope};

use super::Call;
use super::program::Program;

/// Errors that Hotfoot does not have: its calls nest deeper, and `this` is always bound.
const CANNOT_SAY: [&str; 2] = ["ErrorStackOverflow", "ErrorUnboundThis"];
/// Parts of the others: a closure may use a variable while a method of that variable runs, integers and floats sort
/// together, a map takes integers as keys, and `call` on what is no function fails at the name.
const ALLOWED: [&str; 5] =
    ["race", "elements of different types", "i64 (expecting string)", "(map, i64", "(expecting Fn)"];
const GAVE_UP: &str = "Hotfoot allows this";

fn is_allowed(message: &str) -> bool {
    ALLOWED.iter().any(|part| message.contains(part))
}

thread_local! {
    static PRINTED: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
    static ENGINE: Engine = engine();
}

#[derive(Debug)]
pub struct PlainCall {
    printed: Vec<String>,
    /// Or the kind of error and its position.
    result: Result<String, (String, Position)>,
}

fn engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_optimization_level(OptimizationLevel::None);
    engine.set_max_expr_depths(0, 0).set_max_call_levels(24);
    engine.on_print(|line| PRINTED.with_borrow_mut(|printed| printed.push(line.to_owned())));
    engine.on_debug(|line, _, _| PRINTED.with_borrow_mut(|printed| printed.push(line.to_owned())));
    engine.register_fn("caught", |context: NativeCallContext, error: Dynamic| {
        let line = match error.to_string() {
            _ if error.is_int() || error.is_array() => context.call_native_fn("to_string", (error,)).unwrap(),
            message if is_allowed(&message) => GAVE_UP.to_owned(),
            _ => "error".to_owned(),
        };
        PRINTED.with_borrow_mut(|printed| printed.push(line));
    });
    type Maths = fn(f64) -> f64;
    let maths: [(&str, Maths); 7] = [
        ("fraction", f64::fract),
        ("sqrt", f64::sqrt),
        ("sin", libm::sin),
        ("cos", libm::cos),
        ("exp", libm::exp),
        ("floor", libm::floor),
        ("round", libm::round),
    ];
    for (name, function) in maths {
        engine.register_fn(name, function).register_fn(name, move |x: i64| function(x as f64));
    }
    engine.register_fn("is_nan", |_: i64| false);
    let (int, float) = (TypeId::of::<i64>(), TypeId::of::<f64>());
    for mask in 1..0b111 {
        let mixed = [1, 2, 4].map(|bit| if mask & bit == 0 { int } else { float });
        engine.register_raw_fn("range", mixed, |context, numbers| {
            let float =
                |at: usize| numbers[at].as_float().or(numbers[at].as_int().map(|int| int as f64)).unwrap();
            context.call_native_fn::<Dynamic>("range", (float(0), float(1), float(2)))
        });
    }
    engine
}

pub fn kind_of(error: &EvalAltResult) -> String {
    format!("{:?}", error.unwrap_inner()).chars().take_while(char::is_ascii_alphabetic).collect()
}

fn innermost_position(error: &EvalAltResult) -> Position {
    match error {
        EvalAltResult::ErrorInFunctionCall(.., inner, position) => {
            innermost_position(inner).or_else(*position)
        }
        other => other.position(),
    }
}

/// `None` where Rhai cannot say what the program means.
pub fn run(program: &Program) -> Option<Vec<PlainCall>> {
    ENGINE.with(|engine| {
        // Spaces keep the columns of errors.
        let ast = engine.compile(program.text().replace("await ", "      ")).expect("Hotfoot has parsed it");
        let debug = engine.compile("to_debug(value)").expect("this is Rhai");
        let call = |entry: String| {
            let result = engine.call_fn::<Dynamic>(&mut Scope::new(), &ast, entry, ()).and_then(|value| {
                engine.eval_ast_with_scope::<String>(Scope::new().push_dynamic("value", value), &debug)
            });
            let is_allowed = result.as_ref().is_err_and(|error| is_allowed(&error.to_string()));
            let result = result.map_err(|error| (kind_of(&error), innermost_position(&error)));
            let printed = PRINTED.take();
            let gave_up = is_allowed
                || printed.iter().any(|line| line == GAVE_UP)
                || matches!(&result, Err((kind, _)) if CANNOT_SAY.contains(&kind.as_str()));
            (!gave_up).then_some(PlainCall { printed, result })
        };
        program.entries().map(call).collect()
    })
}

impl PlainCall {
    pub(super) fn agrees_with(&self, ours: &Call) -> bool {
        self.printed == ours.printed
            && match (&self.result, &ours.result) {
                (Ok(theirs), Ok(ours)) => theirs == ours,
                (Err((kind, position)), Err(problem)) => {
                    // The kinds of the errors that Hotfoot words itself.
                    let is_reworded =
                        matches!(ours.error_kind.as_deref(), Some("ErrorDotExpr" | "ErrorRuntime"));
                    let place = (Some(problem.place.line()), Some(problem.place.column()));
                    (is_reworded || ours.error_kind.as_ref() == Some(kind))
                        && place == (position.line(), position.position())
                }
                _ => false,
            }
    }
}
