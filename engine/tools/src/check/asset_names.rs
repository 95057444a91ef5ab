//! Checks the names of uniforms, animations, map layers and terrains against the assets that scenes give their nodes.
//! These are warnings, as a script may give a node other assets.

use std::collections::BTreeSet;

use hotfoot_game::project::facts::Fact;
use hotfoot_problem::did_you_mean;
use hotfoot_script::Position;

use super::script::Checker;
use super::typos::is_obvious_typo;
use crate::infer::asset_names::AssetName;
use crate::infer::inferred_type::{InferredType, TypeDetail};
use crate::infer::nodes::{NodeSet, ResolvedMember};

impl Checker<'_> {
    /// Checks a string that is given to one of the receiver's functions or properties. `""` stands for none.
    pub fn asset_name_argument(&mut self, kind: AssetName, receiver: &InferredType, argument: &InferredType) {
        if let Some((name, nodes)) = argument.text().filter(|name| !name.is_empty()).zip(receiver.nodes()) {
            self.check_asset_name(kind, &nodes, name, argument.position);
        }
    }

    /// Checks a key of the map, if that is a node's `uniforms`.
    pub fn uniform_name(&mut self, map: &InferredType, name: &str, position: Position) {
        if let TypeDetail::Uniforms(nodes) = &map.detail
            && !self.hints.is_tested(name)
        {
            self.check_asset_name(AssetName::Uniform, nodes, name, position);
        }
    }

    /// Checks the names in a value that is assigned to `member` of `owner`. `target` is that member's type.
    pub fn assigned_asset_names(
        &mut self,
        owner: &InferredType,
        member: &ResolvedMember,
        target: &InferredType,
        value: &InferredType,
    ) {
        let ResolvedMember::Property(getter) = member else { return };
        if getter.name == "animation" {
            value
                .branches()
                .iter()
                .for_each(|one| self.asset_name_argument(AssetName::Animation, owner, one));
        } else if let (TypeDetail::Uniforms(_), Some(entries)) = (&target.detail, value.parts()) {
            for (key, _) in entries.iter() {
                self.uniform_name(target, key, self.key_position(value.position, key));
            }
        }
    }

    /// Warns if the names of all the nodes are known, and none has this one.
    fn check_asset_name(&mut self, kind: AssetName, nodes: &NodeSet, name: &str, position: Position) {
        if nodes.has_runtime_nodes || nodes.scene_nodes.is_empty() {
            return;
        }
        let mut known = BTreeSet::new();
        for node in &nodes.scene_nodes {
            let Some(names) = kind.of_node(self.resolver.project, node) else { return };
            known.extend(names);
            if known.contains(name) {
                return;
            }
        }
        if self.may_have_other_names(kind) && !known.iter().any(|right| is_obvious_typo(name, right)) {
            return;
        }
        let cause = format!("{} {} `{name}`", nodes.has_no(), kind.word());
        self.warn_unless_caught(position, cause, did_you_mean(name, known));
    }

    /// Whether a script may change a node's names of that kind, or expects that one is missing.
    fn may_have_other_names(&mut self, kind: AssetName) -> bool {
        kind.properties().iter().any(|property| self.resolver.has_fact(Fact::Key, property))
            || (kind == AssetName::Animation && self.resolver.has_fact(Fact::Called, "has_animation"))
    }
}
