//! `throw` and `catch`.

use std::cell::Cell;
use std::rc::Rc;

use rhai::{
    ASTFlags, BinaryExpr, Dynamic, EvalAltResult, Expr, FlowControl, ImmutableString, Map, Namespace,
    OpAssignment, Position, Stmt, StmtBlock,
};

use crate::value::peek_mut;
use crate::vm::Trace;
use crate::vm::embedded::hook;
use crate::{Error, Result, Value, Vm};

/// An error, kept while its `catch` block runs.
#[derive(Clone)]
struct Caught(Rc<Cell<Option<Error>>>, Trace);

/// The error as a value for a `catch` block, unless it is one that `try` lets through.
pub(crate) fn catch(vm: &Vm, error: Error) -> Result<Value> {
    if error.is_pseudo_error() || !error.unwrap_inner().is_catchable() {
        return Err(error);
    }
    Ok(Value::opaque(Caught(Rc::new(Cell::new(Some(error))), vm.fault.forget())))
}

/// Has Rhai run `try { <fail with it> } catch (error) { this = error; throw; }`.
pub(super) fn describe(vm: &Vm, caught: &Value) -> Result<Value> {
    let Some(caught) = caught.as_opaque::<Caught>() else { return Ok(Value::Unit) };
    let (held, nowhere) = (caught.0.clone(), Position::NONE);
    let fail = hook(nowhere, [], move |_, _, _| held.take().map_or(Ok(Dynamic::UNIT), Err));
    let error = Expr::Variable(Box::new((None, "error".into(), Namespace::NONE, 0)), None, nowhere);
    let keep = BinaryExpr { lhs: Expr::ThisPtr(nowhere), rhs: error.clone() };
    let keep = Stmt::Assignment(Box::new((OpAssignment::new_assignment(nowhere), keep)));
    let branch = StmtBlock::new([keep, Stmt::Return(None, ASTFlags::BREAK, nowhere)], nowhere, nowhere);
    let attempt = FlowControl { expr: error, body: Stmt::Expr(Box::new(fail)).into(), branch };
    let mut described = Dynamic::UNIT;
    let again =
        vm.evaluate(&mut described, &Expr::Stmt(Box::new(Stmt::TryCatch(Box::new(attempt), nowhere).into())));
    let is_thrown =
        matches!(&again, Err(error) if matches!(error.unwrap_inner(), EvalAltResult::ErrorRuntime(..)));
    caught.0.set(again.err());
    for part in peek_mut::<Map>(&mut described).filter(|_| !is_thrown).into_iter().flat_map(Map::values_mut) {
        if let Some(text) = peek_mut::<ImmutableString>(part) {
            *text = vm.with_script_type_names(text).into();
        }
    }
    Ok(described.into())
}

pub(super) fn throw(vm: &Vm, value: Value, caught: Option<Value>) -> Error {
    let again = caught.filter(|_| matches!(value, Value::Unit)).and_then(|caught| {
        let Caught(error, trace) = caught.as_opaque()?;
        error.take().inspect(|_| vm.fault.resume(trace.clone()))
    });
    let mut error =
        again.unwrap_or_else(|| EvalAltResult::ErrorRuntime(value.into_dynamic(), Position::NONE).into());
    error.clear_position();
    error
}
