//! Typing rules for calls whose result depends on what a string argument names.

use std::rc::Rc;

use hotfoot_game::api::strings::string_kind;
use hotfoot_script::{Kind, Native};
use hotfoot_world::{NodeType, StringKind, project_path};

use super::inferred_type::InferredType;
use super::nodes::NodeSet;
use super::resolver::NameResolver;

/// The index of the function's first parameter of that kind.
pub(crate) fn parameter_of_kind(native: &Native, kind: StringKind) -> Option<usize> {
    native.parameters.iter().position(|parameter| string_kind(parameter) == Some(kind))
}

/// For a function that creates a node, the index of the map of its properties. The type or scene comes just before.
pub(crate) fn properties_index(native: &Native) -> Option<usize> {
    let source = parameter_of_kind(native, StringKind::NodeType)
        .or_else(|| parameter_of_kind(native, StringKind::Scene))?;
    native.returns.contains(Kind::Node).then_some(source + 1)
}

/// Whether the arguments may have the types of the function's parameters.
pub(crate) fn arguments_fit(native: &Native, arguments: &[InferredType]) -> bool {
    native.parameters.iter().zip(arguments).all(|(parameter, argument)| argument.may_fit(parameter))
}

impl NameResolver<'_> {
    /// The nodes that the call looks up by a path, as `find` does.
    pub fn found_nodes(&mut self, native: &Native, arguments: &[InferredType]) -> Option<Rc<NodeSet>> {
        let path = arguments.get(parameter_of_kind(native, StringKind::NodePath)?)?.text()?;
        let from = self.narrowed(&arguments[0].nodes()?, path.split('/').next()?);
        Some(self.find(&from, path))
    }

    /// The contents of the data file that the call reads.
    pub fn data_read_by(&mut self, native: &Native, arguments: &[InferredType]) -> Option<InferredType> {
        let path = arguments.get(parameter_of_kind(native, StringKind::Data)?)?.text()?;
        self.project.data(path).ok().map(|contents| InferredType::literal(&contents).named())
    }

    /// The node that the call creates from a type name or a scene file, as `add` and `instantiate` do.
    pub fn created_node(&mut self, native: &Native, arguments: &[InferredType]) -> Option<NodeSet> {
        let index = properties_index(native)?;
        let source = arguments.get(index - 1)?.text()?;
        let mut nodes = NodeSet::default();
        match string_kind(&native.parameters[index - 1])? {
            StringKind::NodeType => nodes.add_runtime_node(NodeType::from_name(source)?),
            _ => nodes.add(self.scene_root(source)?),
        }
        let Some(properties) = arguments.get(index) else { return Some(nodes) };
        // A map of unknown keys may set any script.
        let Some(properties) = properties.parts() else { return self.is_optimistic().then_some(nodes) };
        if let Some((_, script)) = properties.iter().find(|(key, _)| key == "script") {
            let path = script.text().and_then(|path| project_path(path).ok());
            if path.is_some() || !self.is_optimistic() {
                nodes.has_any_script = path.is_none();
                nodes.scripts = path.into_iter().map(Into::into).collect();
            }
        }
        Some(nodes)
    }
}
