//! Lint for typos that fail silently: in the names of signals, groups, buses and hooks. A game may use any name for
//! these, so only one that is close to a known name gets a warning.

use hotfoot_game::project::facts::Fact;
use hotfoot_game::project::user_names::UserName;
use hotfoot_game::state::audio::BUILT_IN_BUSES;
use hotfoot_problem::{Problem, nearest, our_names};
use hotfoot_script::unit::{Function, Role};
use hotfoot_script::{Hook, Native};

use super::script::Checker;
use crate::infer::inferred_type::InferredType;

/// In bytes. Edit distance takes time quadratic in the length.
pub(super) const MAX_NAME_LENGTH: usize = 64;
/// This is close to `freed`, but is a word in its own right.
const NOT_A_TYPO: &str = "feed";
/// Godot's callbacks, each with the equivalent hook.
const GODOT_HOOKS: [(&str, Hook); 10] = [
    ("_init", Hook::Ready),
    ("_enter_tree", Hook::Ready),
    ("_ready", Hook::Ready),
    ("_process", Hook::Update),
    ("_physics_process", Hook::Update),
    ("_input", Hook::Update),
    ("_unhandled_input", Hook::Update),
    ("_integrate_forces", Hook::Update),
    ("_draw", Hook::Draw),
    ("_exit_tree", Hook::Freed),
];
/// The script loader already warns of these, if the script lacks the hook.
const WARNED_AT_LOAD: [&str; 4] = ["_ready", "_process", "_physics_process", "_draw"];

/// Whether two letters are swapped, one is doubled, or an inner one is missing or extra. Names that are both intended
/// differ in other ways: `door_a` and `door_b`, `coin` and `coins`, `wave1` and `wave11`.
pub(super) fn is_obvious_typo(wrong: &str, right: &str) -> bool {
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

pub(super) fn differ_only_in_digits(one: &str, other: &str) -> bool {
    let is_no_digit = |char: &char| !char.is_ascii_digit();
    one.chars().filter(is_no_digit).eq(other.chars().filter(is_no_digit))
}

/// Short words are close to many others (`read`, `ready`), so a looser match needs the hook's parameter too.
fn is_near_miss(function: &Function, hook: Hook) -> bool {
    let name = function.name.to_lowercase();
    let name = name.trim_matches('_');
    let parameters = function.parameters.iter().map(|id| function.locals[id.0].name.as_str());
    let has_its_parameter = !hook.parameters().is_empty() && parameters.eq(hook.parameters().iter().copied());
    name.strip_prefix("on").unwrap_or(name).trim_start_matches('_') == hook.name()
        || is_obvious_typo(name, hook.name())
        || (has_its_parameter && nearest(name, [hook.name()]).is_some())
}

impl Checker<'_> {
    /// Checks an argument that names a group or a bus.
    pub fn check_user_name(&mut self, native: &Native, kind: UserName, argument: &InferredType) {
        let Some(written) = argument.text().filter(|_| UserName::by_function(&native.name).is_none()) else {
            return;
        };
        let (built_in, verb): (&[&str], _) =
            if kind == UserName::Bus { (&BUILT_IN_BUSES, "plays on") } else { (&[], "joins") };
        if let Some(right) = self.typo_correction(kind, &kind.normalize(written), built_in) {
            let cause = format!("nothing {verb} the {} `{written}`", kind.word());
            self.warn(argument.position, cause, format!("did you mean `{right}`?"));
        }
    }

    /// The known name that `name` is a typo for, unless `name` may be valid itself.
    pub fn typo_correction(&mut self, kind: UserName, name: &str, built_in: &[&str]) -> Option<String> {
        if name.len() > MAX_NAME_LENGTH
            || built_in.contains(&name)
            || self.resolver.has_fact(kind.fact(), name)
        {
            return None;
        }
        let is_computed = self.resolver.has_fact(Fact::Computed, kind.word());
        if is_computed && self.may_be_passed_indirectly(name) {
            return None;
        }
        let coined = self.resolver.project.user_names_with_initial(kind, name);
        let provided = built_in.iter().copied().chain(coined.iter().map(String::as_str));
        let is_possible = |right: &&str| {
            our_names(name).any(|ours| ours == *right)
                || if is_computed {
                    is_obvious_typo(name, right)
                } else {
                    !differ_only_in_digits(name, right)
                }
        };
        nearest(name, provided.filter(is_possible)).map(str::to_owned)
    }

    /// Whether the name appears anywhere in the project that a script could read it from.
    pub fn may_be_passed_indirectly(&mut self, name: &str) -> bool {
        let mut words = name.split(|char: char| !char.is_alphanumeric() && char != '_');
        self.resolver.has_fact(Fact::StringLiteral, &name.to_lowercase())
            || self.resolver.has_fact(Fact::Key, name)
            || words.all(|word| self.resolver.has_fact(Fact::InScene, word))
    }

    pub fn check_misspelled_hooks(&mut self) {
        let unit = self.unit;
        let lacking: Vec<_> =
            Hook::ALL.into_iter().filter(|hook| unit.overloads(hook.name()).next().is_none()).collect();
        for function in unit.functions.iter().filter(|function| function.role == Role::Named) {
            let name = function.name.as_str();
            let hook = match GODOT_HOOKS.iter().find(|(theirs, _)| *theirs == name) {
                Some((_, hook)) => {
                    Some(hook).filter(|hook| !WARNED_AT_LOAD.contains(&name) || !lacking.contains(hook))
                }
                None if name.len() > MAX_NAME_LENGTH || name == NOT_A_TYPO => None,
                None => lacking.iter().find(|&&hook| is_near_miss(function, hook)),
            };
            // A module's functions are for its importers, and are not hooks.
            if let Some(hook) = hook
                && !self.resolver.is_imported()
                && unit.base.as_ref().is_none_or(|base| base.overloads(name).next().is_none())
                && !self.may_be_called(name)
            {
                let help = format!("did you mean `fn {}({})`?", hook.name(), hook.parameters().join(", "));
                let cause = format!("nothing calls `{name}`, and it is no hook of the engine's");
                self.problems.push(Problem::warning(self.place(function.position), cause).with_help(help));
            }
        }
    }
}
