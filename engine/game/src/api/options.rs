//! Maps of options, such as the last argument of `canvas.text`.

use hotfoot_problem::did_you_mean;
use hotfoot_script::api::Parameter;
use hotfoot_script::{Result, Text, Value, Vm, error_with_help};
use hotfoot_world::{Value as Plain, ValueType};

use crate::convert::to_plain;
use crate::sim::nodes::PropertyMap;

/// The annotation of a parameter that is a map of options. With it `check` validates the keys.
pub(super) struct OptionNames(pub fn() -> Vec<&'static str>);

/// The keys that the parameter's map may have, if it is one of options.
pub fn option_names(parameter: &Parameter) -> Option<Vec<&'static str>> {
    parameter.annotation?.downcast_ref().map(|OptionNames(names)| names())
}

pub(super) fn names_of(declared: &[(&'static str, ValueType)]) -> Vec<&'static str> {
    declared.iter().map(|&(name, _)| name).collect()
}

/// The help for a key that is none of the options.
pub fn option_help(wrong: &str, names: &[&str]) -> String {
    did_you_mean(wrong, names).unwrap_or_else(|| format!("it has {}", names.join(", ")))
}

/// Validates the given options, and converts each to its declared type.
pub(super) fn read_options(
    vm: &Vm,
    given: PropertyMap,
    declared: &[(&'static str, ValueType)],
) -> Result<Vec<(&'static str, Plain)>> {
    let read = |(name, value): (Text, Value)| {
        let Some(&(name, value_type)) = declared.iter().find(|(option, _)| *option == name.as_str()) else {
            let help = option_help(&name, &names_of(declared));
            return Err(error_with_help(format!("there is no option `{name}`"), help));
        };
        let plain =
            to_plain(&value).ok_or_else(|| format!("expected {value_type}, found {}", vm.type_name(&value)));
        Ok((
            name,
            plain.and_then(|plain| value_type.coerce(plain)).map_err(|why| format!("`{name}`: {why}"))?,
        ))
    };
    given.into_iter().map(read).collect()
}
