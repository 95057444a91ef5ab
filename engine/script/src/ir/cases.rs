//! Which literal of a `switch` a value is. Rhai keeps only the literals' hashes, so it is asked, once a value.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};

use rhai::{BinaryExpr, Dynamic, Expr, Position, Stmt, SwitchCasesCollection};
use rustc_hash::FxHashMap;

use crate::{Key, Kind, Result, Value};

/// Answers kept for each `switch`. Values beyond these are asked about every time.
const REMEMBERED: usize = 4096;

pub struct Cases {
    /// A `switch` on `this` whose arms give the groups' numbers.
    selector: Expr,
    hashes: Vec<u64>,
    /// By the value, or its code if it can be no key, and its kind.
    answers: RefCell<FxHashMap<(Key, u8), i64>>,
}

impl Cases {
    /// With the groups: for each literal, the arms that have it.
    pub(crate) fn new(switch: &SwitchCasesCollection) -> (Self, Vec<Vec<usize>>) {
        let mut groups: Vec<_> =
            switch.cases.iter().map(|(&hash, case)| (case.blocks.to_vec(), hash)).collect();
        groups.sort_unstable();
        let (groups, hashes): (Vec<_>, Vec<_>) = groups.into_iter().unzip();

        let number = |number: i64| BinaryExpr {
            lhs: Expr::BoolConstant(true, Position::NONE),
            rhs: Expr::IntegerConstant(number, Position::NONE),
        };
        let mut cases = switch.cases.clone();
        for (group, hash) in hashes.iter().enumerate() {
            cases.entry(*hash).or_default().blocks = [group].into_iter().collect();
        }
        let expressions = (0..groups.len() as i64).chain([-1]).map(number).collect();
        let numbered = SwitchCasesCollection {
            expressions,
            cases,
            ranges: Default::default(),
            def_case: Some(groups.len()),
        };
        let selector = Stmt::Switch(Box::new((Expr::ThisPtr(Position::NONE), numbered)), Position::NONE);
        let selector = Expr::Stmt(Box::new(selector.into()));
        (Self { selector, hashes, answers: RefCell::default() }, groups)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.hashes.is_empty()
    }

    /// The values that have been asked about, in order, each with its group or -1.
    pub fn known_groups(&self) -> Vec<(Value, i64)> {
        let mut answers: Vec<_> = self.answers.borrow().clone().into_iter().collect();
        answers.sort_unstable();
        let value = |key, kind| match key {
            Key::Int(code) if kind == Kind::Char as u8 => {
                char::from_u32(code as u32).map_or(Value::Unit, Value::Char)
            }
            Key::Int(code) if kind == Kind::Bool as u8 => Value::Bool(code != 0),
            _ if kind == Kind::Unit as u8 => Value::Unit,
            key => key.value(),
        };
        answers.into_iter().map(|((key, kind), group)| (value(key, kind), group)).collect()
    }

    /// `evaluate` has Rhai evaluate an expression with that `this`.
    #[inline]
    pub(crate) fn group_of(
        &self,
        value: &Value,
        evaluate: impl FnOnce(&mut Dynamic, &Expr) -> Result<Dynamic>,
    ) -> Result<i64> {
        let key = match *value {
            Value::Unit => Some(Key::Int(0)),
            Value::Bool(bool) => Some(Key::Int(bool.into())),
            Value::Char(char) => Some(Key::Int(u32::from(char).into())),
            _ => Key::of(value),
        };
        let key = key.map(|key| (key, value.kind() as u8));
        if let Some(group) = key.as_ref().and_then(|key| self.answers.borrow().get(key).copied()) {
            return Ok(group);
        }
        let group = evaluate(&mut value.clone().into_dynamic()?, &self.selector)?.as_int().unwrap_or(-1);
        let mut answers = self.answers.borrow_mut();
        if answers.len() < REMEMBERED {
            answers.extend(key.map(|key| (key, group)));
        }
        Ok(group)
    }
}

impl Hash for Cases {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hashes.hash(hasher);
    }
}
