//! Generates the API reference from the declarations.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::rc::Rc;

use hotfoot_script::api::Role;
use hotfoot_script::{Api, Native};
use hotfoot_world::{BuiltInSignal, NodeType, Tree, Value};

const HEAD: &str = "# API reference

<!-- Generated from the declarations. `HOTFOOT_UPDATE_DOCS=1 cargo test reference` rewrites it. -->

Scripts also have [Rhai's standard library](https://rhai.rs/book/ref/). An integer is accepted wherever a float is.
Any function can be written as a method of its first argument: `x.abs()`. A node's properties can be set in
scene files too, except for those marked read-only. A default is what a new node has, written as in a scene file.
One that depends on something else is given under Meaning. A control's `size` is what an empty one takes up.
";

/// The whole of `docs/api.md`.
pub fn reference() -> String {
    let api = crate::extensions::api();
    let shown: Vec<_> = api.natives().filter(|native| native.role != Role::Setter).collect();
    let mut page = HEAD.to_owned();

    let on_plain_nodes = |native: &Native| native.is_on_node(NodeType::Node as u32);
    for &node_type in NodeType::ALL {
        let is_own = |native: &&&Rc<Native>| {
            native.section == "Nodes"
                && native.is_on_node(node_type as u32)
                && on_plain_nodes(native) == (node_type == NodeType::Node)
        };
        let more = if node_type == NodeType::Node { " Every other type has all that it has." } else { "" };
        let _ = write!(page, "\n## {node_type}\n\n{}{more}\n", node_type.help());
        let mut shared = BTreeMap::<_, Vec<_>>::new();
        let is_new = |native: &&Rc<Native>| {
            let is_alike = |&&other: &&NodeType| {
                native.is_on_node(other as u32) && default_of(other, native) == default_of(node_type, native)
            };
            let earlier = NodeType::ALL.iter().take_while(|&&other| other != node_type).find(is_alike);
            earlier
                .inspect(|&earlier| shared.entry(earlier).or_default().push(format!("`{}`", native.name)))
                .is_none()
        };
        let new: Vec<_> = shown.iter().filter(is_own).copied().filter(is_new).collect();
        if !new.is_empty() {
            table(&mut page, &api, Some(node_type), new.into_iter());
        }
        for (earlier, mut names) in shared {
            names.dedup();
            let _ = writeln!(
                page,
                "\nAs on [{earlier}](#{}): {}.",
                earlier.name().to_lowercase(),
                names.join(", ")
            );
        }
    }

    signals(&mut page);

    page += "\n## Globals\n\n| Name | Meaning |\n|---|---|\n";
    for global in api.globals() {
        let _ = writeln!(page, "| `{}` | {} |", global.name, global.help);
    }
    page += "| `ACTION_*` | The name of each action: `dash` gives `ACTION_DASH`. |\n";

    let mut sections: Vec<_> =
        shown.iter().map(|native| native.section).filter(|&section| section != "Nodes").collect();
    sections.dedup();
    for section in sections {
        let _ = writeln!(page, "\n## {section}");
        table(&mut page, &api, None, shown.iter().filter(|native| native.section == section).copied());
    }
    page
}

pub(crate) fn is_read_only(api: &Api, native: &Native) -> bool {
    let is_twin =
        |setter: &Rc<Native>| setter.owner == native.owner && setter.node_types == native.node_types;
    native.role == Role::Getter
        && native.owner != "color"
        && !api.named(&native.name, Role::Setter).any(is_twin)
}

/// A property's value on a new node, unless it is read-only or has no single default.
fn default_of(node_type: NodeType, native: &Native) -> Option<String> {
    let property = node_type.property(&native.name).filter(|_| native.role == Role::Getter)?;
    if property.is_read_only() || property.has_derived_default {
        return None;
    }
    let on_new = |node_type| {
        let mut tree = Tree::new();
        let id = tree.add(tree.top(), node_type).expect("an empty tree has room");
        property.get(&tree, id)
    };
    // Node's table stands for every type.
    let (value, others) = (on_new(node_type), if node_type == NodeType::Node { NodeType::ALL } else { &[] });
    let written =
        if value == Value::Nothing { "none".to_owned() } else { format!("`{}`", value.to_toml(true)) };
    others.iter().all(|&other| on_new(other) == value).then_some(written)
}

/// Writes one table of the reference. A node type's table has a column of defaults.
fn table<'a>(
    page: &mut String,
    api: &Api,
    node_type: Option<NodeType>,
    natives: impl Iterator<Item = &'a Rc<Native>>,
) {
    *page += match node_type {
        Some(_) => "\n| Name | Gives | Default | Meaning |\n|---|---|---|---|\n",
        None => "\n| Name | Gives | Meaning |\n|---|---|---|\n",
    };
    for native in natives {
        let signature = native.signature();
        let name =
            signature.strip_prefix("node.").filter(|_| native.section == "Nodes").unwrap_or(&signature);
        let note = if is_read_only(api, native) { " Read-only." } else { "" };
        let default = node_type.map(|it| format!(" {} |", default_of(it, native).unwrap_or_default()));
        let default = default.unwrap_or_default();
        let _ = writeln!(page, "| `{name}` | {} |{default} {}{note} |", native.returns_name, native.help);
    }
}

fn signals(page: &mut String) {
    *page += "\n## Built-in signals\n\n| Name | Of | Meaning |\n|---|---|---|\n";
    for BuiltInSignal { name, parameters, node_types, help } in BuiltInSignal::ALL {
        let emitters = match node_types {
            NodeType::ALL => "Every node".to_owned(),
            NodeType::CONTROLS => "Controls".to_owned(),
            NodeType::UNDER_POINTER => "Area, and controls".to_owned(),
            _ => node_types.iter().map(|it| it.name()).collect::<Vec<_>>().join(", "),
        };
        let _ = writeln!(page, "| `{name}({})` | {emitters} | {help} |", parameters.join(", "));
    }
}
