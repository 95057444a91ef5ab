//! Member access: checks reads and assignments along a chain of properties, fields and children.

use std::rc::Rc;

use hotfoot_game::api::strings::string_kind;
use hotfoot_game::project::facts::Fact;
use hotfoot_problem::{Severity, did_you_mean, gdscript_after, is_foreign, our_names};
use hotfoot_script::api::Role;
use hotfoot_script::ir::Step;
use hotfoot_script::unit::Referent;
use hotfoot_script::{Kind, Kinds, Native, Position, Text, Unit};

use super::pass::Pass;
use super::script::Checker;
use crate::infer::inferred_type::{InferredType, TypeDetail};
use crate::infer::nodes::{NodeSet, ResolvedMember};

impl Checker<'_> {
    pub fn nodes_of(&mut self, inferred: &InferredType, name: &str) -> Option<Rc<NodeSet>> {
        match &inferred.detail {
            TypeDetail::Nodes(nodes) => Some(self.resolver.narrowed(nodes, name)),
            _ => (inferred.kind() == Some(Kind::Node)).then(|| self.resolver.any.clone()),
        }
    }

    /// The type at the end of a path. `indices` has the types of the indices in `steps`, where available.
    pub fn read(&mut self, root: InferredType, steps: &[Step], indices: &[InferredType]) -> InferredType {
        let mut indices = indices.iter();
        steps.iter().fold(root, |owner, step| match step {
            Step::Member(member) => self.member(&owner, &member.name, member.position).0,
            Step::Index { position, .. } => match indices.next().and_then(InferredType::text) {
                Some(key) => self.key(&owner, key, *position),
                None => self.element_type(owner.item()),
            },
        })
    }

    /// The type of `owner.name`, and the members that it may resolve to. An unknown name is reported.
    pub fn member(
        &mut self,
        owner: &InferredType,
        name: &Text,
        position: Position,
    ) -> (InferredType, Rc<[ResolvedMember]>) {
        let Some(nodes) = self.nodes_of(owner, name) else {
            return self.member_of_value(owner, name, position);
        };
        let found = self.resolver.member(&nodes, name);
        if found.is_empty() {
            self.no_such_member(&nodes, name, position);
        }
        let type_of = |member: &ResolvedMember| match member {
            ResolvedMember::Field(unit, index) => self.field(unit, *index),
            ResolvedMember::Property(getter) if getter.name == "uniforms" => {
                InferredType::with(Kind::Map, TypeDetail::Uniforms(nodes.clone()))
            }
            _ => self.resolver.member_type(&nodes, member).unwrap_or_else(|| self.resolver.any_field(name)),
        };
        (InferredType::union_of(found.iter().map(type_of)), found)
    }

    fn no_such_member(&mut self, nodes: &NodeSet, name: &str, position: Position) {
        if self.resolver.is_guarded(name) {
            return;
        }
        // A script that computes node names could create any child, so only an obvious typo is reported then.
        let (api, is_open) = (self.vm.api(), self.resolver.has_fact(Fact::Computed, "name"));
        let is_evident = |candidate: &&str| {
            !is_open
                || is_foreign(name)
                || name.contains(':')
                || candidate.chars().take(2).eq(name.chars().take(2))
        };
        let help = if let Some(help) =
            self.field_of_this_module(name).or_else(|| gdscript_after(&self.place(position)))
        {
            Some(help)
        } else if api.named(name, Role::Function).any(|native| nodes.may_have(native))
            || self.resolver.has_function(nodes, name, None)
        {
            Some(format!("it is a function: write `{name}()`"))
        } else {
            let getters =
                api.natives().filter(|native| native.role == Role::Getter && nodes.may_have(native));
            let children = nodes
                .scene_nodes
                .iter()
                .flat_map(|scene_node| &scene_node.node.children)
                .map(|child| &*child.name);
            let (fields, added) = (self.resolver.words(nodes, Fact::Field), self.resolver.added_names(nodes));
            let candidates =
                fields.iter().map(String::as_str).chain(getters.map(|getter| getter.name.as_str()));
            did_you_mean(
                name,
                candidates.chain(children).chain(added.iter().map(String::as_str)).filter(is_evident),
            )
            .or_else(|| self.which_type_has(name, Role::Getter))
        };
        if help.is_some() || !is_open {
            let cause = format!("{} property, field or child `{name}`", nodes.has_no());
            self.report_missing_member(nodes, position, cause, help);
        }
    }

    /// Reports a missing member. In an unused script this is only a warning, unless there is a hint: its node may not
    /// be written yet.
    pub fn report_missing_member(
        &mut self,
        nodes: &NodeSet,
        position: Position,
        cause: String,
        help: Option<String>,
    ) {
        let (reported, is_uncertain) = (self.problems.len(), nodes.is_unused && help.is_none());
        self.error(position, cause, help);
        for problem in self.problems[reported..].iter_mut().filter(|_| is_uncertain) {
            problem.severity = Severity::Warning;
        }
    }

    pub fn which_type_has(&self, name: &str, role: Role) -> Option<String> {
        [name].into_iter().chain(our_names(name).map(|ours| -> &str { ours })).find_map(|ours| {
            let types = self.vm.api().named(ours, role).fold(0, |types, native| types | native.node_types);
            let names: Vec<_> =
                NodeSet { types, ..NodeSet::default() }.types().map(|node_type| node_type.name()).collect();
            let what = if ours == name { "it".to_owned() } else { format!("`{ours}`") };
            (!names.is_empty()).then(|| format!("{what} belongs to nodes of the type {}", names.join(" or ")))
        })
    }

    fn member_of_value(
        &mut self,
        owner: &InferredType,
        name: &Text,
        position: Position,
    ) -> (InferredType, Rc<[ResolvedMember]>) {
        let unknown = || (InferredType::any(), Rc::default());
        let kind = match owner.kind() {
            Some(Kind::Map) => return (self.key(owner, name, position), Rc::default()),
            Some(kind) => kind,
            None if name == "len" => return (InferredType::of(Kind::Int.only()).hints_only(), Rc::default()),
            None if self.pass != Pass::Certain
                && self.vm.api().named(name, Role::Getter).next().is_none() =>
            {
                return (self.resolver.any_field(name), Rc::default());
            }
            None => return unknown(),
        };
        let axes = ["x", "y"].into_iter().filter(|_| kind == Kind::Vector);
        let api = self.vm.api();
        let is_its = |native: &&Rc<Native>| owner.has_member(native);
        if let Some(inferred) = owner.property(api, name) {
            // The components of a host value, such as a colour, are assigned through Rhai.
            let getter = api.named(name, Role::Getter).find(is_its).filter(|_| kind == Kind::Handle);
            return (inferred, getter.cloned().map(ResolvedMember::Property).into_iter().collect());
        }
        let in_library = |name: &str| {
            api.library_signatures(name).iter().any(|taken| taken.len() == 1 && taken[0].contains(kind))
        };
        if !in_library(&format!("get${name}")) && kind != Kind::Closure {
            let help = if api.named(name, Role::Function).any(|native| is_its(&native)) || in_library(name) {
                Some(format!("it is a function: write `{name}()`"))
            } else {
                let getters = api.natives().filter(|native| native.role == Role::Getter).filter(is_its);
                let length = ["len"].into_iter().filter(|_| in_library("get$len"));
                let mut names: Vec<_> = getters.map(|getter| getter.name.as_str()).chain(axes).collect();
                names.extend(length);
                did_you_mean(name, &names)
                    .or_else(|| (!names.is_empty()).then(|| format!("it has `{}`", names.join("`, `"))))
            };
            self.error(position, format!("{} has no property `{name}`", owner.type_name()), help);
        }
        unknown()
    }

    /// Checks an assignment. `is_plain` is false for compound assignments such as `+=`.
    pub fn assign(&mut self, root: InferredType, steps: &[Step], is_plain: bool, value: &InferredType) {
        let last_member =
            steps.iter().rposition(|step| matches!(step, Step::Index { .. })).map_or(0, |at| at + 1);
        let owner = self.read(root, &steps[..last_member], &[]);
        let names = steps[last_member..].iter().filter_map(|step| match step {
            Step::Member(member) => Some((member.name.clone(), member.position)),
            Step::Index { .. } => None,
        });
        self.assign_by_name(owner, &names.collect::<Vec<_>>(), is_plain, value);
    }

    pub fn assign_by_name(
        &mut self,
        mut target: InferredType,
        names: &[(Text, Position)],
        is_plain: bool,
        value: &InferredType,
    ) {
        for (at, (name, position)) in names.iter().enumerate() {
            let (owner_kind, is_last) = (target.kind(), at + 1 == names.len());
            // Assigning creates the key.
            if is_last && is_plain && owner_kind == Some(Kind::Map) {
                return self.uniform_name(&target, name, *position);
            }
            let (inferred, found) = self.member(&target, name, *position);
            let owner = std::mem::replace(&mut target, inferred);
            // Assigning to a node's member does not write to whatever holds the node.
            let is_written = is_last || matches!(target.kind(), Some(Kind::Vector | Kind::Other));
            let value = (is_last && is_plain).then_some(value);
            if is_written {
                self.check_candidates(found.iter(), |checker, found| {
                    checker.write(found, name, *position, value)
                });
            }
            if let Some((value, member)) = value.zip(found.first()) {
                self.assigned_asset_names(&owner, member, &target, value);
            }
            if let Some(value) = value.filter(|value| !value.kinds.meets(Kinds::NUMBER))
                && matches!(owner_kind, Some(Kind::Vector | Kind::Other))
                && target.float_hint
            {
                self.error(
                    value.position,
                    format!("`{name}` has the type float, not {}", value.type_name()),
                    None,
                );
            }
        }
        if let Some((name, _)) = names.last().filter(|_| target.float_hint) {
            self.check_integer_division(value, name);
        }
    }

    /// Checks each candidate. If none passes, the first one's problems are reported.
    pub fn check_candidates<T>(
        &mut self,
        all: impl IntoIterator<Item = T>,
        mut check: impl FnMut(&mut Self, T),
    ) {
        let (start, mut first) = (self.problems.len(), None);
        for one in all {
            check(self, one);
            if self.problems.len() == start {
                return;
            }
            first.get_or_insert(self.problems.split_off(start));
        }
        self.problems.extend(first.into_iter().flatten());
    }

    fn write(
        &mut self,
        found: &ResolvedMember,
        name: &Text,
        position: Position,
        value: Option<&InferredType>,
    ) {
        match (found, value) {
            (ResolvedMember::Property(getter), _) => self.write_property(getter, position, value),
            (ResolvedMember::Field(unit, index), Some(value)) => self.write_field(unit, *index, value),
            (ResolvedMember::Child(_), _) => {
                let help = "a field is declared with `let` at the top of the node's script".to_owned();
                self.error(position, format!("`{name}` is a child, so it cannot be assigned to"), help);
            }
            _ => {}
        }
    }

    fn write_property(&mut self, getter: &Native, position: Position, value: Option<&InferredType>) {
        let name = &getter.name;
        let node_type = NodeSet { types: getter.node_types, ..NodeSet::default() }.types().next();
        let property = node_type.and_then(|node_type| node_type.property(name));
        let is_its_setter =
            |setter: &&Rc<Native>| setter.owner == getter.owner && setter.node_types == getter.node_types;
        let Some(setter) = self.vm.api().named(name, Role::Setter).find(is_its_setter) else {
            let help = property.filter(|property| property.fixed);
            let help = help.map(|_| "give it in a scene, or to `add` or `instantiate`".to_owned());
            return self.error(position, format!("`{name}` is read-only"), help);
        };
        let (Some(value), wanted) = (value, &setter.parameters[1]) else { return };
        if !value.may_fit(wanted) {
            let cause = format!("`{name}` has the type {}, not {}", wanted.type_name, value.type_name());
            self.error(value.position, cause, None);
        } else if let Some(property) = property {
            self.property_value(property, value);
        } else if let Some(kind) = string_kind(wanted) {
            self.check_name_argument(&setter.clone(), kind, &[], value);
        }
    }

    pub fn write_field(&mut self, unit: &Unit, index: usize, value: &InferredType) {
        let field = &unit.fields[index];
        let Some(default) = field.default.get().filter(|_| field.tunable.is_some()) else { return };
        let taken = match default.kind() {
            Kind::Text if field.names() == Some(Referent::Node) => {
                Kind::Text.only().with(Kind::Node).with(Kind::Unit)
            }
            Kind::Float => Kinds::NUMBER,
            // A colour may be given as a string.
            Kind::Other => Kind::Other.only().with(Kind::Text),
            kind => kind.only(),
        };
        if !value.kinds.meets(taken) {
            let (name, wanted) = (&field.name, self.vm.type_name(default));
            let help = (default.kind() == Kind::Int && value.float_hint)
                .then(|| format!("write its default as `{}.0` to make it a float", self.vm.debug(default)));
            let cause = format!("the tunable `{name}` has the type {wanted}, not {}", value.type_name());
            self.error(value.position, cause, help);
        }
    }
}
