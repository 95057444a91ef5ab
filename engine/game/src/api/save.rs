//! Save data, which persists between launches.

use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Global, Result, Text, Value, Vm};

use crate::handle::handle;
use crate::host::{HostAccess, change_record};
use crate::state::save_data::{SaveFile, values};

handle!(Save, "save");

fn get(vm: &Vm, _: Save, key: Text, fallback: Value) -> Value {
    vm.state().save.get(&key).and_then(values::decode).unwrap_or(fallback)
}

fn remove(vm: &Vm, key: &str) {
    change_record(vm, SaveFile::Save, key, |save| save.remove(key));
}

pub(super) fn declare(api: &mut Api) {
    api.section("Saving", Availability::Game);
    api.global("save", "Data that is kept for the next launch.", Global::Constant(Save(0).value()));
    api.function("save.get(key, fallback)", "A copy of what was set, or else the fallback.", get);
    api.function(
        "save.get(key)",
        "The same, with `()` as the fallback.",
        |vm: &Vm, save: Save, key: Text| get(vm, save, key, Value::Unit),
    );
    api.function(
        "save.set(key, value)",
        "Keeps a copy of a number, bool, string, vector, colour or generator, or of an array or map of those.",
        |vm: &Vm, _: Save, key: Text, value: Value| -> Result<()> {
            let bytes = values::encode(vm, &key, &value)?;
            Ok(change_record(vm, SaveFile::Save, &key, |save| save.set(&key, &bytes))?)
        },
    );
    api.function("save.has(key)", "Whether it has been set.", |vm: &Vm, _: Save, key: Text| {
        vm.state().save.get(&key).is_some()
    });
    api.function("save.keys()", "All that have been set, sorted.", |vm: &Vm, _: Save| {
        super::lists::save_keys(vm)
    });
    api.function("save.remove(key)", "Forgets one key, if it is there.", |vm: &Vm, _: Save, key: Text| {
        remove(vm, &key)
    });
    api.function("save.clear()", "Forgets every key. Rebindings stay.", |vm: &Vm, _: Save| {
        let all = vm.state().save.clone();
        all.iter().for_each(|(key, _)| remove(vm, key));
    });
}
