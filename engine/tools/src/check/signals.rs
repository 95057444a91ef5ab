//! Lint for connecting to a signal that nothing emits.

use hotfoot_game::project::facts::{Fact, file_name};
use hotfoot_game::project::is_test;
use hotfoot_game::project::user_names::UserName;
use hotfoot_problem::{is_foreign, nearest};
use hotfoot_script::Native;
use hotfoot_world::BuiltInSignal;

use super::script::Checker;
use crate::infer::inferred_type::InferredType;
use crate::infer::nodes::NodeSet;

impl Checker<'_> {
    /// Checks the signal name passed to `receiver.on`.
    pub fn signal_name(&mut self, native: &Native, receiver: &InferredType, argument: &InferredType) {
        let Some(name) = argument.text().filter(|_| UserName::by_function(&native.name).is_none()) else {
            return;
        };
        if native.node_types == 0 {
            let right = BuiltInSignal::FINISHED.name;
            if name != right {
                let cause = format!("a task's only signal is `{right}`, not `{name}`");
                self.warn(argument.position, cause, format!("did you mean `{right}`?"));
            }
            return;
        }
        let nodes = self.nodes_of(receiver, &native.name).unwrap_or_else(|| self.resolver.any.clone());
        let is_theirs = |signal: &BuiltInSignal| nodes.types().any(|it| signal.node_types.contains(&it));
        let (theirs, others): (Vec<_>, Vec<_>) = BuiltInSignal::ALL.into_iter().partition(is_theirs);
        let theirs: Vec<_> = theirs.iter().map(|signal| signal.name).collect();
        let is_computed = self.resolver.has_fact(Fact::Computed, UserName::Signal.word());
        if theirs.contains(&name.as_str())
            || self.script_may_emit(&nodes, name)
            || (is_computed && self.may_be_passed_indirectly(name))
        {
            return;
        }
        let right = self.typo_correction(UserName::Signal, name, &theirs);
        let of_others = nearest(name, others.iter().map(|signal| signal.name));
        let of_others = others.iter().find(|signal| Some(signal.name) == of_others);
        // A test may listen for a signal to show that it is never emitted.
        let may_be_meant = is_computed || is_test(self.unit.path());
        if may_be_meant
            && right.is_none()
            && !is_foreign(name)
            && of_others.is_none_or(|signal| name != signal.name)
        {
            return;
        }
        let help = match (right, of_others) {
            _ if name == "timeout" => {
                "a timer is `this.after(seconds, callback)` or `this.every(…)`".to_owned()
            }
            (Some(right), _) => format!("did you mean `{right}`?"),
            (_, Some(signal)) => {
                let types: Vec<_> = signal.node_types.iter().map(|node_type| node_type.name()).collect();
                format!(
                    "`{}` comes only from a node of the type {}: listen to one",
                    signal.name,
                    types.join(" or ")
                )
            }
            _ if theirs.is_empty() || nodes.has_any_children => {
                format!("a script sends it with `emit(\"{name}\")`")
            }
            _ => format!("it emits `{}`, and what scripts `emit`", theirs.join("`, `")),
        };
        let mut types = nodes.types();
        let cause = match (types.next(), types.next()) {
            (Some(only), None) => format!("nothing emits the signal `{name}` on this {only}"),
            _ => format!("nothing emits the signal `{name}`"),
        };
        self.warn(argument.position, cause, help);
    }

    /// Whether a script may emit the signal from one of the nodes. A game that reuses a built-in signal's name for
    /// one node should still hear of a mistake on another, so for those names the emitter matters.
    fn script_may_emit(&mut self, nodes: &NodeSet, name: &str) -> bool {
        let emitters = self.resolver.files(Fact::Signal, name);
        let is_built_in = BuiltInSignal::ALL.iter().any(|signal| signal.name == name);
        emitters.iter().any(|script| {
            !is_built_in
                || nodes.has_any_script
                || nodes.scripts.contains(script)
                || self.resolver.has_fact(Fact::Imports, file_name(script))
                || self.resolver.has_fact(Fact::EmittedByOther, name)
        })
    }
}
