//! Which literal of a `switch` a value is. Rhai keeps only the literals' hashes, so it is asked, once a value.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};

use rhai::{BinaryExpr, Dynamic, Expr, ImmutableString, Position, Stmt, SwitchCasesCollection};
use rustc_hash::FxHashMap;

use crate::value::Key;
use crate::{Result, Value};

/// Answers kept for each `switch`. Values beyond these are asked about every time.
const REMEMBERED: usize = 256;

/// Strings that are first tried for being the very same one, as a state's name usually is.
const SCANNED: usize = 8;

pub struct Cases {
    /// A `switch` on `this` whose arms give the groups' numbers.
    selector: Expr,
    hashes: Vec<u64>,
    /// By an integer, or by a character with `true`.
    numbers: RefCell<FxHashMap<(i64, bool), i64>>,
    /// Sorted.
    texts: RefCell<Vec<(ImmutableString, i64)>>,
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
        (Self { selector, hashes, numbers: RefCell::default(), texts: RefCell::default() }, groups)
    }

    #[inline]
    pub(crate) fn remembered(&self, value: &Value) -> Option<i64> {
        match value {
            Value::Text(text) => {
                let texts = self.texts.try_borrow().ok()?;
                let same = texts.iter().take(SCANNED).find(|(known, _)| known.ptr_eq(text));
                Some(same.or_else(|| texts.get(position(&texts, text).ok()?))?.1)
            }
            _ => self.numbers.try_borrow().ok()?.get(&number(value)?).copied(),
        }
    }

    /// `evaluate` has Rhai evaluate an expression with that `this`.
    pub(crate) fn group_of(
        &self,
        value: Value,
        evaluate: impl FnOnce(&mut Dynamic, &Expr) -> Result<Dynamic>,
    ) -> Result<i64> {
        if let Some(group) = self.remembered(&value) {
            return Ok(group);
        }
        let group = evaluate(&mut value.clone().into_dynamic(), &self.selector)?.as_int().unwrap_or(-1);
        let (mut texts, mut numbers) = (self.texts.borrow_mut(), self.numbers.borrow_mut());
        match value {
            _ if texts.len() + numbers.len() >= REMEMBERED => {}
            Value::Text(text) => {
                let (Ok(at) | Err(at)) = position(&texts, &text);
                texts.insert(at, (text, group));
            }
            _ => numbers.extend(number(&value).map(|number| (number, group))),
        }
        Ok(group)
    }
}

fn number(value: &Value) -> Option<(i64, bool)> {
    match *value {
        Value::Int(int) => Some((int, false)),
        Value::Char(char) => Some((u32::from(char).into(), true)),
        _ => None,
    }
}

fn position(texts: &[(ImmutableString, i64)], text: &ImmutableString) -> std::result::Result<usize, usize> {
    texts.binary_search_by(|(known, _)| Key::of(known).cmp(Key::of(text)))
}

impl Hash for Cases {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hashes.hash(hasher);
    }
}
