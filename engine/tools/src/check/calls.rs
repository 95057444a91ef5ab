//! Call resolution: checks that a call matches a node's script, a map's closure, the API or Rhai's library.

use std::rc::Rc;

use hotfoot_game::api::strings::string_kind;
use hotfoot_game::project::facts::Fact;
use hotfoot_game::project::is_test;
use hotfoot_problem::did_you_mean;
use hotfoot_script::api::{Availability, Role};
use hotfoot_script::ir::Callee;
use hotfoot_script::{Kind, Kinds, Native, Position, wrong_argument_count};
use hotfoot_world::StringKind;

use super::script::Checker;
use crate::infer::calls::arguments_fit;
use crate::infer::inferred_type::{InferredType, TypeDetail};
use crate::infer::nodes::NodeSet;

/// A call, with a method's receiver as its first argument.
struct CallExpr<'a> {
    callee: &'a Callee,
    arguments: &'a [InferredType],
    /// The nodes that the first argument may be, if it is certainly a node.
    nodes: Option<Rc<NodeSet>>,
    position: Position,
}

impl CallExpr<'_> {
    fn receiver(&self) -> Option<&InferredType> {
        self.arguments.first().filter(|_| self.callee.is_method)
    }

    /// Whether the receiver may have this function, ignoring the other arguments.
    fn is_offered(&self, native: &Native) -> bool {
        let is_on_type =
            native.node_types == 0 || self.nodes.as_ref().is_none_or(|nodes| nodes.may_have(native));
        let first = native.parameters.first();
        is_on_type
            && self.receiver().is_none_or(|receiver| first.is_some_and(|first| receiver.may_fit(first)))
    }

    fn fits(&self, native: &Native) -> bool {
        self.is_offered(native) && arguments_fit(native, self.arguments)
    }

    /// The same as [`CallExpr::is_offered`], for a function of Rhai's library.
    fn is_offered_by_library(&self, name: &str, taken: &[Kinds]) -> bool {
        self.receiver().is_none_or(|receiver| {
            let is_object = matches!(receiver.kind(), Some(Kind::Node | Kind::Handle));
            (!is_object || name.starts_with("to_"))
                && taken.first().is_some_and(|first| receiver.kinds.meets(*first))
        })
    }
}

impl Checker<'_> {
    /// Whether the function runs its closure arguments with the caller's node as `this`.
    pub fn takes_callbacks(&mut self, callee: &Callee) -> bool {
        let parameters = callee.natives.iter().flat_map(|native| &native.parameters);
        parameters.filter_map(string_kind).any(StringKind::is_callback)
            && !self.resolver.has_fact(Fact::Function, &callee.name)
            && !self.resolver.has_fact(Fact::Key, &callee.name)
    }

    pub fn call(&mut self, callee: &Callee, arguments: &[InferredType], position: Position) -> InferredType {
        let nodes = arguments.first().and_then(|first| self.nodes_of(first, &callee.name));
        let call = CallExpr { callee, arguments, nodes, position };
        // These are built into Rhai, and accept more types than its library lists.
        if matches!(callee.name.as_str(), "call" | "contains") {
            return InferredType::any();
        }
        if self.resolves_in_project(&call) {
            if callee.natives.is_empty()
                && !callee.in_library
                && !self.resolver.has_fact(Fact::Key, &callee.name)
            {
                self.method_in_modules_only(&callee.name, position);
            }
            let result = call
                .nodes
                .and_then(|nodes| self.follow_method(&nodes, &callee.name, &arguments[1..], position));
            return result.unwrap_or_else(InferredType::any);
        }
        let mut natives: Vec<_> = callee.natives.iter().filter(|native| call.fits(native)).collect();
        let fits = |taken: &Vec<Kinds>| {
            taken.len() == arguments.len()
                && call.is_offered_by_library(&callee.name, taken)
                && taken.iter().zip(arguments).all(|(kinds, given)| given.kinds.meets(*kinds))
        };
        let in_library = callee.in_library && self.vm.api().library_signatures(&callee.name).iter().any(fits);
        if in_library {
            self.unbound_this(&callee.name, arguments);
            // `item.get("key")` may just as well be a map's method as a node's.
            natives.retain(|native| native.owner.is_empty());
        } else if natives.is_empty() {
            self.report_unresolved_call(&call);
        }
        let mut made = None;
        self.check_candidates(&natives, |checker, native| made = checker.arguments(native, arguments));
        let returned = made.unwrap_or_else(|| InferredType::of_call(&callee.name, &natives, arguments));
        match arguments.first().and_then(|first| first.picked_by(&callee.name)) {
            Some(_) => self.element_type(returned),
            None if in_library && !matches!(returned.detail, TypeDetail::Truncated { .. }) => {
                returned.hints_only()
            }
            None => returned,
        }
    }

    /// The nodes that the receiver may be, whether or not it is a node for certain.
    fn possible_nodes(&self, call: &CallExpr) -> Option<Rc<NodeSet>> {
        let may_be_node = call.receiver()?.kinds.contains(Kind::Node);
        call.nodes.clone().or_else(|| may_be_node.then(|| self.resolver.any.clone()))
    }

    fn resolves_in_project(&mut self, call: &CallExpr) -> bool {
        let (name, Some(receiver)) = (&call.callee.name, call.receiver()) else { return false };
        let count = Some(call.arguments.len() - 1);
        self.possible_nodes(call).is_some_and(|nodes| self.resolver.has_function(&nodes, name, count))
            || (receiver.kinds.contains(Kind::Map) && self.resolver.may_be_key(name))
    }

    fn report_unresolved_call(&mut self, call: &CallExpr) {
        let (api, name) = (self.vm.api(), call.callee.name.as_str());
        let skipped = usize::from(call.callee.is_method);
        let given = &call.arguments[skipped..];
        let natives: Vec<_> =
            api.named(name, Role::Function).filter(|native| call.is_offered(native)).collect();
        let library =
            api.library_signatures(name).iter().filter(|taken| call.is_offered_by_library(name, taken));
        let counts = natives.iter().map(|native| native.parameters.len()).chain(library.map(Vec::len));
        let mut counts: Vec<_> = counts.map(|count| count - skipped).collect();
        if let Some(nodes) = self.possible_nodes(call) {
            let functions = self.resolver.words(&nodes, Fact::Arity);
            let count =
                |function: &String| function.strip_prefix(name)?.strip_prefix('/')?.parse::<usize>().ok();
            counts.extend(functions.iter().filter_map(count));
        }
        if counts.is_empty() {
            return self.no_such_function(call);
        }
        let signatures: Vec<_> = natives.iter().map(|native| format!("`{}`", native.signature())).collect();
        let help = (!signatures.is_empty()).then(|| format!("write {}", signatures.join(" or ")));
        let cause = if counts.contains(&given.len()) {
            let types: Vec<_> = given.iter().map(InferredType::type_name).collect();
            format!("`{name}` does not take ({})", types.join(", "))
        } else {
            wrong_argument_count(name, counts, given.len())
        };
        self.error(call.position, cause, help);
    }

    fn no_such_function(&mut self, call: &CallExpr) {
        let (api, name) = (self.vm.api(), call.callee.name.as_str());
        let is_nothing = call.receiver().is_some_and(|receiver| receiver.kinds == Kind::Unit.only());
        let nodes = self.possible_nodes(call);
        let of_module = nodes.as_ref().and_then(|nodes| self.method_of_a_module(nodes, name));
        if is_nothing || self.resolver.is_guarded(name) {
            return self.method_in_modules_only(name, call.position);
        }
        let in_test = is_test(self.unit.path());
        let scripted = nodes.as_ref().map(|nodes| self.resolver.function_names(nodes)).unwrap_or_default();
        let is_offered = |other: &&str| {
            api.named(other, Role::Function).any(|native| {
                call.is_offered(native) && (in_test || native.availability != Availability::Tests)
            }) || api.library_signatures(other).iter().any(|taken| call.is_offered_by_library(other, taken))
        };
        let offered = scripted.iter().map(String::as_str).chain(api.function_names().filter(is_offered));
        let is_property = |getter: &Rc<Native>| call.is_offered(getter);
        let help = if of_module.is_some() {
            of_module
        } else if api.named(name, Role::Getter).any(is_property) {
            Some(format!("it is a property: write `{name}` without `()`"))
        } else if nodes.as_ref().is_some_and(|nodes| self.resolver.words(nodes, Fact::Field).contains(name)) {
            Some(format!("it is a field; a closure in it is called with `{name}.call(…)`"))
        } else if nodes.is_none() && self.unit.overloads(name).next().is_some() {
            Some(format!("a script's function is a method of its node only: write `{name}(value)`"))
        } else {
            let of_type = call.nodes.as_ref().and_then(|_| self.which_type_has(name, Role::Function));
            let is_ours = api.named(name, Role::Function).next().is_some();
            of_type.clone().filter(|_| is_ours).or_else(|| did_you_mean(name, offered)).or(of_type)
        };
        match (&call.nodes, call.receiver().filter(|receiver| receiver.kind().is_some())) {
            (Some(nodes), _) => {
                self.report_missing_member(
                    nodes,
                    call.position,
                    format!("{} function `{name}`", nodes.has_no()),
                    help,
                );
            }
            (_, Some(receiver)) => {
                self.error(call.position, format!("{} has no function `{name}`", receiver.type_name()), help);
            }
            _ => self.error(call.position, format!("nothing has a function `{name}`"), help),
        }
    }
}
