//! Conversion between script values and the plain values of properties and scene files.

use hotfoot_script::unit::Referent;
use hotfoot_script::{Kind, Kinds, Node, Result, Unit, Value, Vm};
use hotfoot_world::{Color, NodeId, Value as Plain, ValueType};

pub fn to_script(value: &Plain) -> Result<Value> {
    Ok(match value {
        Plain::Nothing => Value::Unit,
        Plain::Bool(bool) => Value::Bool(*bool),
        Plain::Int(int) => Value::Int(*int),
        Plain::Float(float) => Value::Float(*float),
        Plain::Text(text) => Value::from(&**text),
        Plain::Vector(vector) => Value::Vector(*vector),
        Plain::Color(color) => Value::opaque(*color),
        Plain::Node(id) => Value::Node(node_of(*id)),
        Plain::List(items) => Value::array(items.iter().map(to_script).collect::<Result<Vec<_>>>()?)?,
        Plain::Table(entries) => to_map(entries)?,
    })
}

pub(crate) fn to_map(entries: &[(impl AsRef<str>, Plain)]) -> Result<Value> {
    let entries = entries.iter().map(|(key, value)| Ok((key.as_ref(), to_script(value)?)));
    Value::map(entries.collect::<Result<Vec<_>>>()?)
}

/// `None` for what only scripts have, such as closures.
pub fn to_plain(value: &Value) -> Option<Plain> {
    value.check_total_size().ok()?;
    Some(match value {
        Value::Unit => Plain::Nothing,
        Value::Bool(bool) => Plain::Bool(*bool),
        Value::Int(int) => Plain::Int(*int),
        Value::Float(float) => Plain::Float(*float),
        Value::Vector(vector) => Plain::Vector(*vector),
        Value::Node(node) => Plain::Node(id_of(*node)),
        Value::Text(text) => text.as_str().into(),
        Value::Array(_) => Plain::List(value.items()?.map(|item| to_plain(&item)).collect::<Option<_>>()?),
        Value::Map(_) => Plain::Table(
            value
                .entries()?
                .map(|(key, item)| Some((key.to_string().as_str().into(), to_plain(&item)?)))
                .collect::<Option<_>>()?,
        ),
        _ => Plain::Color(*value.as_opaque::<Color>()?),
    })
}

/// The kinds of script value that a property of this type gives.
pub fn kinds_of(value_type: ValueType) -> Kinds {
    match value_type {
        ValueType::Bool => Kind::Bool.only(),
        ValueType::Int => Kind::Int.only(),
        ValueType::Float => Kind::Float.only(),
        ValueType::Text | ValueType::Caption | ValueType::Path | ValueType::Choice(_) => Kind::Text.only(),
        ValueType::Paths => Kind::Text.only().with(Kind::Array),
        ValueType::Vector => Kind::Vector.only(),
        ValueType::Color => Kind::Other.only(),
        ValueType::Node => Kind::Node.only(),
        ValueType::Table => Kind::Map.only(),
        ValueType::TableOrPath => Kind::Map.only().with(Kind::Text),
        ValueType::Rectangle | ValueType::List(_) => Kind::Array.only(),
        ValueType::Optional(inner) => kinds_of(*inner).with(Kind::Unit),
        ValueType::Any => Kinds::ANY,
    }
}

/// The kinds of script value that [`ValueType::coerce`] may accept for this type.
pub fn coercible_kinds(value_type: ValueType) -> Kinds {
    match value_type {
        ValueType::Float => Kinds::NUMBER,
        ValueType::Caption => Kinds::NUMBER.with(Kind::Bool).with(Kind::Text),
        ValueType::Vector => Kind::Vector.only().with(Kind::Array),
        ValueType::Color => Kind::Other.only().with(Kind::Text),
        ValueType::Optional(inner) => {
            coercible_kinds(*inner).with(Kind::Unit).with(Kind::Text).with(Kind::Array)
        }
        other => kinds_of(other),
    }
}

/// The type's name in the API reference.
pub fn name_of(value_type: ValueType) -> String {
    match value_type {
        ValueType::Bool => "bool",
        ValueType::Int => "int",
        ValueType::Float => "float",
        ValueType::Text | ValueType::Caption => "string",
        ValueType::Path => "path",
        ValueType::Paths => "path or [path]",
        ValueType::Vector => "vec2",
        ValueType::Color => "color",
        ValueType::Node => "node",
        ValueType::Table => "map",
        ValueType::TableOrPath => "map or path",
        ValueType::Rectangle => "[x, y, width, height]",
        ValueType::Any => "any",
        ValueType::Choice(names) => return format!("\"{}\"", names.join("\", \"")),
        ValueType::List(item) => return format!("[{}]", name_of(*item)),
        ValueType::Optional(inner) => return format!("{} or ()", name_of(*inner)),
    }
    .to_owned()
}

/// Converts a scene's `name = value` to that tunable's type. An error is a cause and optional help.
pub fn tunable_value(
    vm: &Vm,
    unit: &Unit,
    name: &str,
    value: &Plain,
) -> std::result::Result<Value, (String, Option<String>)> {
    let field = unit.field(name).map(|index| &unit.fields[index]);
    let Some((field, tunable)) = field.and_then(|field| Some((field, field.tunable.as_ref()?))) else {
        let tunables =
            unit.fields.iter().filter(|field| field.tunable.is_some()).map(|field| field.name.as_str());
        let help = field.map(|_| format!("write `export let {name}` in the script"));
        let cause = format!("`{name}` is neither a property nor a tunable of {}", unit.path());
        return Err((cause, help.or_else(|| hotfoot_problem::did_you_mean(name, tunables))));
    };
    let value_type = field
        .default
        .get()
        .and_then(to_plain)
        .and_then(|default| ValueType::of(&default))
        .unwrap_or(ValueType::Any);
    let is_fraction = value_type == ValueType::Int && matches!(value, Plain::Float(_));
    let refusal = |why: String| {
        (
            format!("cannot set `{name}`: {why}"),
            is_fraction
                .then(|| "its default is an integer: write that with `.0` to allow fractions".to_owned()),
        )
    };
    let mut value = value_type.coerce(value.clone()).map_err(refusal)?;
    if tunable.names == Some(Referent::File) {
        value = normal_paths(&value).map_err(refusal)?;
    }
    let value = to_script(&value).map_err(|error| refusal(error.to_string()))?;
    tunable
        .limits
        .get()
        .map_or(Ok(()), |limits| vm.check_limits(name, limits, &value))
        .map_err(|cause| (cause, None))?;
    Ok(value)
}

fn normal_paths(value: &Plain) -> std::result::Result<Plain, String> {
    match value {
        Plain::List(items) => {
            items.iter().map(normal_paths).collect::<std::result::Result<_, _>>().map(Plain::List)
        }
        Plain::Text(path) if !path.is_empty() => ValueType::Path.coerce(value.clone()),
        _ => Ok(value.clone()),
    }
}

/// Converts a script's `#{ name: value }` to that field's type. As for a property, a scene's notation is accepted.
pub fn field_value(vm: &Vm, unit: &Unit, name: &str, value: Value) -> Option<Result<Value>> {
    let as_in_a_scene = || tunable_value(vm, unit, name, &to_plain(&value)?).ok();
    Some(vm.fit_field(unit, unit.field(name)?, value.clone()).or_else(|error| as_in_a_scene().ok_or(error)))
}

/// What a field of the node's script holds now.
pub fn live_field(vm: &Vm, id: NodeId, name: &str) -> Option<Plain> {
    let instance = vm.instance(node_of(id))?;
    to_plain(&instance.field(instance.unit().field(name)?))
}

#[inline]
pub fn node_of(id: NodeId) -> Node {
    Node::from_bits(id.to_bits())
}

#[inline]
pub(crate) fn id_of(node: Node) -> NodeId {
    NodeId::from_bits(node.to_bits()).expect("no handle is all zeros")
}
