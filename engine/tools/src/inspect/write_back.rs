//! Writes a live value from the inspector back to its script or scene file.

use std::rc::Rc;

use hotfoot_game::convert::{node_of, to_plain, tunable_value};
use hotfoot_game::host::HostAccess;
use hotfoot_world::{NodeId, Property, SceneText, Tree, Value, ValueType};

use super::{FileRewrite, Inspection, MemberKind, NodeMember, UNIFORM_PREFIX, script_text};
use crate::editor::FileEdit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteDestination {
    /// A tunable's default, for every node that does not override it.
    Script,
    /// A key of this node alone, in the outermost scene that it is part of.
    Scene,
}

impl Inspection<'_> {
    /// The file edit that stores a member's current value, or the reason why it cannot be stored.
    pub fn write_back(self, id: NodeId, name: &str, to: WriteDestination) -> Result<FileRewrite, String> {
        let member = self.member_to_write(id, name)?;
        let (value, instance) = (member.value.clone(), self.vm.instance(node_of(id)));
        match (to, instance.filter(|_| member.kind == MemberKind::Tunable)) {
            (WriteDestination::Scene, _) => {
                let (file, edit) = self.to_scene(id, &member)?;
                let source = self.vm.project().text(&file)?;
                Ok(FileRewrite { splices: edit.splices(&source)?, source })
            }
            (WriteDestination::Script, None) => {
                Err(format!("`{name}` is a property, so no script has its default"))
            }
            (WriteDestination::Script, Some(instance)) => {
                let unit = instance.unit();
                let field = unit.fields.iter().find(|field| field.name == name);
                let declared = field.and_then(|field| Some((field, to_plain(field.default.get()?)?)));
                let (field, old) = declared.ok_or_else(|| format!("`{name}` has no default"))?;
                let (old, at) =
                    (member.value_type.unwrap_or(ValueType::Any).coerce(old)?, unit.place_of_field(field));
                let splices =
                    script_text::set_default(at.source().text(), at.span(), &old, &value, field.names())?;
                Ok(FileRewrite { source: at.source().clone(), splices })
            }
        }
    }

    /// The scene file, and the edit that stores a member's current value there.
    pub(crate) fn scene_edit(self, id: NodeId, name: &str) -> Result<(Rc<str>, FileEdit), String> {
        self.to_scene(id, &self.member_to_write(id, name)?)
    }

    fn member_to_write(self, id: NodeId, name: &str) -> Result<NodeMember, String> {
        self.tree().check(id)?;
        let member = self.member(id, name).ok_or_else(|| format!("this node has no `{name}`"))?;
        if member.kind == MemberKind::Field {
            return Err(format!("`{name}` is not a tunable; write `export let {name}` in the script"));
        }
        let value_type = member.value_type.ok_or_else(|| format!("`{name}` is read-only"))?;
        let value = value_type.coerce(member.value.clone())?;
        let instance = self.vm.instance(node_of(id)).filter(|_| member.kind == MemberKind::Tunable);
        if let Some(instance) = &instance {
            // A script can assign what a file may not hold.
            tunable_value(self.vm, instance.unit(), name, &value).map_err(|(cause, _)| cause)?;
        }
        Ok(NodeMember { value, ..member })
    }

    fn to_scene(self, id: NodeId, member: &NodeMember) -> Result<(Rc<str>, FileEdit), String> {
        let tree = self.tree();
        let (file, node) = locate_in_scene(&tree, id)?;
        let keys: Vec<&str> = node.iter().map(|key| &**key).collect();
        let source = self.vm.project().text(&file)?;
        let text = SceneText::parse(&source)?;

        // A table cannot have both `rotation` and `rotation_degrees`, so the one that is there is used.
        let node_type = tree.node_type(id);
        let target = |property: &Property| property.view_of.unwrap_or(property.name);
        let written_as =
            node_type.property(&member.name).filter(|_| member.kind != MemberKind::Tunable).and_then(|own| {
                node_type
                    .properties()
                    .find(|other| target(other) == target(own) && text.has(&keys, other.name))
            });
        let (key, value): (&str, Value) = match written_as {
            // The scene's other uniforms stay as they are written, whatever scripts have made of them.
            _ if let Some(name) = member.name.strip_prefix(UNIFORM_PREFIX) => {
                let given = tree.blueprint(id).and_then(|it| it.setting("uniforms"));
                (
                    "uniforms",
                    given
                        .map(|setting| setting.value.clone())
                        .unwrap_or_default()
                        .with_entry(name, member.value.clone()),
                )
            }
            Some(property) => (property.name, property.get(&tree, id)),
            None => (&member.name, member.value.clone()),
        };
        // A list that began empty has no item type that would turn integers back into floats.
        let short = member.value_type != Some(ValueType::List(&ValueType::Any));
        Ok((file, FileEdit::Set { node, key: key.into(), value, short }))
    }
}

/// The scene file that the node came from, and the key path of its table there.
pub(crate) fn locate_in_scene(tree: &Tree, id: NodeId) -> Result<(Rc<str>, Vec<Rc<str>>), String> {
    let mut keys = Vec::new();
    for above in tree.ancestry(id) {
        let who = if above == id { "it".to_owned() } else { format!("`{}`, above it,", tree.name(above)) };
        let Some(blueprint) = tree.blueprint(above) else {
            return Err(format!("{who} was added by a script, so no scene file has a table for it"));
        };
        match blueprint.file() {
            _ if blueprint.is_object() => {
                let map = blueprint.place.source().path();
                return Err(format!(
                    "{who} is an object of the map `{map}`, so set this in the map's editor"
                ));
            }
            Some(file) if tree.depth(above) > 1 => {
                return Err(format!(
                    "{who} was instantiated by a script, and shares `{file}` with every copy"
                ));
            }
            Some(file) => {
                keys.reverse();
                return Ok((file.clone(), keys));
            }
            None => keys.push(blueprint.name.clone()),
        }
    }
    Err("it is in no scene".to_owned())
}
