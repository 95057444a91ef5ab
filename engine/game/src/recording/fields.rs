//! Which fields a recording's hashes cover, and in which order. A replay uses this list and not the script's, so a
//! field can be moved, renamed or added without causing a desync.

use hotfoot_script::Unit;

/// A script's fields, as they were when it was recorded.
#[derive(Clone)]
pub struct FieldList {
    pub script: String,
    pub names: Vec<String>,
}

fn declaration_order(unit: &Unit) -> Vec<usize> {
    (0..unit.fields.len()).collect()
}

/// For recording: returns the indices of all the script's fields, and adds the script to `lists` if it is new.
pub fn record_fields(lists: &mut Vec<FieldList>, unit: &Unit) -> Vec<usize> {
    if !lists.iter().any(|list| *list.script == *unit.path()) {
        let names = unit.fields.iter().map(|field| field.name.to_string()).collect();
        lists.push(FieldList { script: unit.path().to_string(), names });
    }
    declaration_order(unit)
}

/// For replaying: returns the recorded fields' indices in the current script. Version 1 of the format has no lists, and
/// hashed all fields in declaration order.
pub(super) fn find_fields(lists: &[FieldList], unit: &Unit) -> Vec<usize> {
    let index_of = |name: &String| unit.fields.iter().position(|field| field.name == name.as_str());
    let before_a_rename = || {
        let fits =
            |list: &&FieldList| !list.names.is_empty() && list.names.iter().all(|it| index_of(it).is_some());
        lists.iter().filter(fits).max_by_key(|list| list.names.len())
    };
    let Some(list) = lists.iter().find(|list| *list.script == *unit.path()).or_else(before_a_rename) else {
        return declaration_order(unit);
    };
    // A missing field is assumed to have been renamed to the next new one.
    let is_new = |&index: &usize| !list.names.iter().any(|name| unit.fields[index].name == name.as_str());
    let mut new = (0..unit.fields.len()).filter(is_new);
    list.names.iter().filter_map(|name| index_of(name).or_else(|| new.next())).collect()
}

/// The recorded fields that the script lacks, unless all of them may have been renamed.
pub(super) fn removed_fields<'a>(lists: &'a [FieldList], unit: &Unit) -> Vec<&'a str> {
    let list = lists.iter().find(|list| *list.script == *unit.path() && list.names.len() > unit.fields.len());
    let names = list.into_iter().flat_map(|list| &list.names).map(String::as_str);
    names.filter(|name| unit.field(name).is_none()).collect()
}
