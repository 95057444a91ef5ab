//! Which literal of a `switch` a value is. Rhai keeps only the literals' hashes, so it is asked, once a value.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};

use rhai::{BinaryExpr, Expr, ImmutableString, Position, Stmt, SwitchCasesCollection};
use rustc_hash::FxHashMap;

use crate::{Result, Value, Vm};

/// Answers kept for each `switch`. Values beyond these are asked about every time.
const REMEMBERED: usize = 256;

pub struct Cases {
    /// A `switch` on `this` whose arms give the groups' numbers.
    selector: Expr,
    hashes: Vec<u64>,
    integers: RefCell<FxHashMap<i64, i64>>,
    texts: RefCell<FxHashMap<ImmutableString, i64>>,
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
        (Self { selector, hashes, integers: RefCell::default(), texts: RefCell::default() }, groups)
    }

    pub(super) fn group_of(&self, vm: &Vm, value: Value) -> Result<i64> {
        match &value {
            Value::Int(int) => self.remembered(vm, &self.integers, int, &value),
            Value::Text(text) => self.remembered(vm, &self.texts, text, &value),
            _ => self.ask(vm, value),
        }
    }

    fn remembered<K: Hash + Eq + Clone>(
        &self,
        vm: &Vm,
        known: &RefCell<FxHashMap<K, i64>>,
        key: &K,
        value: &Value,
    ) -> Result<i64> {
        if let Some(&group) = known.borrow().get(key) {
            return Ok(group);
        }
        let group = self.ask(vm, value.clone())?;
        if known.borrow().len() < REMEMBERED {
            known.borrow_mut().insert(key.clone(), group);
        }
        Ok(group)
    }

    fn ask(&self, vm: &Vm, value: Value) -> Result<i64> {
        Ok(vm.evaluate(&mut value.into_dynamic(), &self.selector)?.as_int().unwrap_or(-1))
    }
}

impl Hash for Cases {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hashes.hash(hasher);
    }
}
