//! Moving a suspended function to the new version of its code: to the matching `await`, with its variables.

use std::rc::Rc;

use hotfoot_problem::Problem;
use rustc_hash::FxHashMap;

use crate::bytecode::{AwaitPoint, Holder, Saved};
use crate::ir::{Expr, ExprKind, Site};
use crate::vm::{Specialization, UNSET};
use crate::{Coroutine, FunctionRef, Kind, Value, Vm};

/// One reload's work on suspended functions. Many are usually at the same `await`.
#[derive(Default)]
pub struct Migration {
    /// By the old code, the `await` in it, and the new code.
    plans: FxHashMap<(*const Specialization, u32, *const Specialization), Option<Plan>>,
    /// So that no address in a key is used again.
    held: Vec<Rc<Specialization>>,
    /// One for each `await` from which a function finishes on its old code.
    pub notices: Vec<Problem>,
}

struct Plan {
    point: u32,
    /// For each register that the new `await` saves, the old one that stands for the same.
    sources: Vec<Option<usize>>,
}

/// Hashes of an `await`, and of the statements before and after its own. A missing one is 0.
struct Landmark {
    site: Rc<Site>,
    around: [u64; 3],
}

impl Vm {
    /// Call it after [`Vm::refresh`] of its node.
    pub fn migrate(&self, coroutine: &mut Coroutine, migration: &mut Migration) {
        let is_replaced =
            |coroutine: &Coroutine| coroutine.function.function.unit.replacement.borrow().is_some();
        if !is_replaced(coroutine) || self.instance(coroutine.node).is_none() {
            return;
        }
        let why = self.move_to_successor(coroutine, migration).err();
        if is_replaced(coroutine) && !migration.notices.iter().any(|notice| notice.place == coroutine.place())
        {
            let cause = format!("{} is waiting here, and finishes on its old code", coroutine.title());
            let help = format!("{}; F5 restarts the scene", why.unwrap_or_else(no_match));
            migration.notices.push(Problem::notice(coroutine.place(), cause).with_help(help));
        }
    }

    /// The error says why it stays as it is.
    fn move_to_successor(&self, coroutine: &mut Coroutine, migration: &mut Migration) -> Result<(), String> {
        let (old, (successor, order)) = (coroutine.function.clone(), coroutine.function.function.newest());
        let (this, point) = self
            .instance(coroutine.node)
            .zip(coroutine.point)
            .filter(|_| order.is_some())
            .ok_or_else(no_match)?;
        let new = this.binding.specialization(&successor);
        let plan = migration.plans.entry((Rc::as_ptr(&old), point, Rc::as_ptr(&new))).or_insert_with(|| {
            migration.held.extend([old.clone(), new.clone()]);
            self.plan(&old, &old.chunk.awaits[point as usize], &new)
        });
        let Plan { point, sources } = plan.as_ref().ok_or_else(no_match)?;

        let mut registers: Box<[_]> = vec![Value::Unit; new.chunk.registers].into();
        for (saved, source) in new.chunk.awaits[*point as usize].saved.iter().zip(sources) {
            let held = source.map(|register| coroutine.registers[register].clone());
            let held = held.filter(|held| !matches!(held, Value::Handle(handle) if *handle == UNSET));
            registers[saved.register as usize] = match (&saved.holder, held) {
                (Holder::Variable { is_cell, first, name }, held) => match held.or_else(|| first.clone()) {
                    Some(value) if *is_cell && value.kind() != Kind::Cell => self.new_cell(value),
                    Some(value) if *is_cell => value,
                    Some(value) => value.into_content(),
                    None if saved.is_needed => {
                        return Err(format!("the new code needs `{name}`, which it has no value for"));
                    }
                    None => Value::Handle(UNSET),
                },
                (_, Some(held)) => held,
                (Holder::This, None) => Value::Node(coroutine.node),
                (_, None) => {
                    return Err("the loop or the expression around this `await` has changed".to_owned());
                }
            };
        }
        *coroutine = Coroutine {
            function: new,
            binding: this.binding.clone(),
            registers,
            point: Some(*point),
            ..*coroutine
        };
        Ok(())
    }

    fn plan(&self, old: &Specialization, at: &AwaitPoint, new: &Specialization) -> Option<Plan> {
        let (before, after) = (self.landmarks(&old.function), self.landmarks(&new.function));
        let place = before.iter().position(|landmark| Rc::ptr_eq(&landmark.site, &at.site))?;
        let is_same_file = Rc::ptr_eq(&old.function.unit.newest(), &new.function.unit.newest());
        let site = &after[align(&before, &after, place, is_same_file)?].site;
        let point = new.chunk.awaits.iter().position(|point| Rc::ptr_eq(&point.site, site))?;

        let is_alike = |earlier: &Saved, later: &Saved| match (&earlier.holder, &later.holder) {
            (Holder::Variable { name: a, .. }, Holder::Variable { name: b, .. }) => a == b,
            (Holder::Iteration(a, part), Holder::Iteration(b, other)) => (a, part) == (b, other),
            (Holder::Temporary(a), Holder::Temporary(b)) => {
                self.code_of(&old.function, a) == self.code_of(&new.function, b)
            }
            (Holder::This, Holder::This) | (Holder::Caught, Holder::Caught) => true,
            _ => false,
        };
        // Of variables that shadow one another, the innermost go together.
        let mut unclaimed: Vec<_> = at.saved.iter().collect();
        let claim = |later: &Saved| {
            let index = unclaimed.iter().rposition(|earlier| is_alike(earlier, later))?;
            Some(unclaimed.remove(index).register as usize)
        };
        let mut sources: Vec<_> = new.chunk.awaits[point].saved.iter().rev().map(claim).collect();
        sources.reverse();
        Some(Plan { point: point as u32, sources })
    }

    /// The function's `await`s, in order.
    fn landmarks(&self, function: &FunctionRef) -> Vec<Landmark> {
        fn gather(code_of: &impl Fn(&Expr) -> u64, expr: &Expr, around: [u64; 3], found: &mut Vec<Landmark>) {
            if let ExprKind::Block(all) = &expr.kind {
                for (index, statement) in all.iter().enumerate().filter(|(_, it)| it.any(&mut Expr::is_await))
                {
                    let near = [index, index.wrapping_sub(1), index + 1]
                        .map(|index| all.get(index).map_or(0, code_of));
                    gather(code_of, statement, near, found);
                }
            } else if let Some(operation) = expr.operation().filter(|_| expr.is_await()) {
                gather(code_of, &operation.operands[0], around, found);
                found.push(Landmark {
                    site: operation.site.clone(),
                    around: [code_of(expr), around[1], around[2]],
                });
            } else {
                expr.children().for_each(|child| gather(code_of, child, around, found));
            }
        }
        let mut found = Vec::new();
        gather(&|expr| self.code_of(function, expr), &function.body, [0; 3], &mut found);
        found
    }
}

fn no_match() -> String {
    "the new file has no sure match for this `await`".to_owned()
}

/// What has become of `before[place]`. It goes by order alone only if no other `await` has come, gone or moved.
fn align(before: &[Landmark], after: &[Landmark], place: usize, may_go_by_order: bool) -> Option<usize> {
    let is_in_place = |place| by_landmarks(before, after, place).is_none_or(|found| found == place);
    let is_same = |(a, b): (&Landmark, &Landmark)| a.around == b.around;
    if before.len() == after.len() && before.iter().zip(after).all(is_same) {
        return Some(place);
    }
    let by_order = || {
        (may_go_by_order && before.len() == after.len() && (0..before.len()).all(is_in_place))
            .then_some(place)
    };
    by_landmarks(before, after, place).or_else(by_order)
}

/// The one `await` that shares the most with it, where no other in either version shares as much.
fn by_landmarks(before: &[Landmark], after: &[Landmark], place: usize) -> Option<usize> {
    let closest = |one: &Landmark, others: &[Landmark]| {
        // That both lack a neighbour says little, and so does one neighbour alone.
        let score = |other: &Landmark| {
            let shared = one.around.iter().zip(&other.around).zip([3, 2, 2]).filter(|((a, b), _)| a == b);
            shared.map(|((&code, _), weight)| if code == 0 { 1 } else { weight }).sum::<u32>()
        };
        let best = others.iter().map(score).max().filter(|&best| best >= 3)?;
        let mut found = (0..others.len()).filter(|&index| score(&others[index]) == best);
        found.next().filter(|_| found.next().is_none())
    };
    closest(&before[place], after).filter(|&found| closest(&after[found], before) == Some(place))
}
