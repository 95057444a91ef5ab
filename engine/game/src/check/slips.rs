//! Misspelt names that fail in silence: those of signals, groups, buses and hooks. A game may use any such name,
//! so only one that is near a right one gets a warning.

use hotfoot_problem::{Problem, nearest};
use hotfoot_script::unit::{Function, Role};
use hotfoot_script::{Hook, Native};
use hotfoot_world::BuiltInSignal;

use super::known::Known;
use super::script::Checker;
use crate::project::coined::Coined;
use crate::project::facts::Fact;
use crate::project::tokens::{Token, tokens};
use crate::state::audio::BUILT_IN_BUSES;

/// In bytes. Comparing names takes time by the square of their length.
const LONGEST_NAME: usize = 64;
/// Loading a script warns of Godot's hooks, and the other is a word in its own right.
const NO_SLIPS_FOR_HOOKS: [&str; 3] = ["_ready", "_draw", "feed"];

/// Whether two letters are swapped, or one is doubled, or one inside is missing or too many. Names that are both
/// meant differ in other ways: `door_a` and `door_b`, `coin` and `coins`, `wave1` and `wave11`.
fn is_evident_slip(wrong: &str, right: &str) -> bool {
    let mut both = [wrong, right].map(|name| name.chars().collect::<Vec<_>>());
    both.sort_by_key(Vec::len);
    let [short, long] = both;
    let same = short.iter().zip(&long).take_while(|(one, other)| one == other).count();
    match (&short[same..], &long[same..]) {
        ([a, b, rest @ ..], [c, d, other @ ..]) if (a, b) == (d, c) && rest == other => {
            a.is_alphabetic() && b.is_alphabetic()
        }
        (rest, [extra, other @ ..]) if rest == other && same > 0 && extra.is_alphabetic() => {
            rest.first().is_some_and(|next| next.is_alphabetic()) || long[same - 1] == *extra
        }
        _ => false,
    }
}

fn differ_only_in_digits(one: &str, other: &str) -> bool {
    let is_no_digit = |char: &char| !char.is_ascii_digit();
    one.chars().filter(is_no_digit).eq(other.chars().filter(is_no_digit))
}

/// Short words are near many others, as `read` is `ready`, so only a hook's own parameter allows a wider miss.
fn is_near_miss(function: &Function, hook: Hook) -> bool {
    let name = function.name.to_lowercase();
    let name = name.trim_matches('_');
    let parameters = function.parameters.iter().map(|id| function.locals[id.0].name.as_str());
    let has_its_parameter = !hook.parameters().is_empty() && parameters.eq(hook.parameters().iter().copied());
    name.strip_prefix("on").unwrap_or(name).trim_start_matches('_') == hook.name()
        || is_evident_slip(name, hook.name())
        || (has_its_parameter && nearest(name, [hook.name()]).is_some())
}

impl Checker<'_> {
    /// For an argument that names a signal, a group or a bus.
    pub fn coined_name(&mut self, native: &Native, kind: Coined, argument: &Known) {
        let Some(written) = argument.text().filter(|_| Coined::by_function(&native.name).is_none()) else {
            return;
        };
        let Some(right) = self.meant_by(kind, &kind.normal(written)) else { return };
        let cause = match kind {
            Coined::Signal => format!("nothing emits the signal `{written}`"),
            Coined::Group => format!("nothing joins the group `{written}`"),
            Coined::Bus => format!("nothing plays on the bus `{written}`"),
        };
        let warning = Problem::warning(self.place(argument.position), cause);
        self.problems.push(warning.with_help(format!("did you mean `{right}`?")));
    }

    /// The provided name that this is a slip for, unless it may be provided itself.
    fn meant_by(&mut self, kind: Coined, name: &str) -> Option<String> {
        let built_in: &[&str] = match kind {
            Coined::Signal => &BuiltInSignal::ALL.map(|signal| signal.name),
            Coined::Group => &[],
            Coined::Bus => &BUILT_IN_BUSES,
        };
        if name.len() > LONGEST_NAME || built_in.contains(&name) || self.survey.holds(kind.fact(), name) {
            return None;
        }
        let is_computed = self.survey.holds(Fact::Computed, kind.word());
        if is_computed && self.may_be_handed_on(name) {
            return None;
        }
        let coined = self.survey.project.coined_like(kind, name);
        let provided = built_in.iter().copied().chain(coined.iter().map(String::as_str));
        let is_possible = |right: &&str| {
            if is_computed { is_evident_slip(name, right) } else { !differ_only_in_digits(name, right) }
        };
        nearest(name, provided.filter(is_possible)).map(str::to_owned)
    }

    /// Whether the project has the name in some place from which a script could take it.
    fn may_be_handed_on(&mut self, name: &str) -> bool {
        let mut words = name.split(|char: char| !char.is_alphanumeric() && char != '_');
        self.survey.holds(Fact::Spelt, &name.to_lowercase())
            || self.survey.holds(Fact::Key, name)
            || words.all(|word| self.survey.holds(Fact::InScene, word))
    }

    pub fn misspelt_hooks(&mut self) {
        let unit = self.unit;
        let lacking: Vec<_> =
            Hook::ALL.into_iter().filter(|hook| unit.overloads(hook.name()).next().is_none()).collect();
        for function in unit.functions.iter().filter(|function| function.role == Role::Named) {
            let name = function.name.as_str();
            if name.len() <= LONGEST_NAME
                && !NO_SLIPS_FOR_HOOKS.contains(&name)
                && let Some(hook) = lacking.iter().find(|&&hook| is_near_miss(function, hook))
                && !self.may_be_called(name)
            {
                let help = format!("did you mean `fn {}({})`?", hook.name(), hook.parameters().join(", "));
                let cause = format!("nothing calls `{name}`, and it is no hook of the engine's");
                self.problems.push(Problem::warning(self.place(function.position), cause).with_help(help));
            }
        }
    }

    /// A module's functions are there for others, and are no hooks.
    fn may_be_called(&mut self, name: &str) -> bool {
        let is_use = |pair: &[Token]| pair[1] == Token::Word(name) && pair[0] != Token::Word("fn");
        self.survey.is_imported()
            || self.survey.holds(Fact::Called, name)
            || self.survey.may_be_spelt(name)
            || tokens(self.unit.source.text()).windows(2).any(is_use)
    }
}
