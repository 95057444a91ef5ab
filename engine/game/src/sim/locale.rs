//! The game's language: the player's choice, or else the nearest to the system's.

use hotfoot_script::{Result, Vm, error_with_help};
use hotfoot_world::locale::{Translator, best_language, language_tag};

use crate::host::{HostAccess, change_record};
use crate::state::GameState;
use crate::state::save_data::SaveFile;

/// The choice is stored among the rebindings, as `save.clear()` must leave it. No action has such a name.
const RECORD: &str = ":language";
/// The language of a game that has no translations, on a system that names none.
const DEFAULT_LANGUAGE: &str = "en";

/// The player's choice, and then the system's languages, most wanted first.
fn wanted(vm: &Vm) -> Vec<String> {
    let local = &vm.state().local;
    let chosen = local.bindings.get(RECORD).and_then(|bytes| language_tag(str::from_utf8(bytes).ok()?));
    chosen.into_iter().chain(local.languages.iter().cloned()).collect()
}

pub(crate) fn current(vm: &Vm) -> String {
    let shown = vm.state().tree.translator().map(|translator| translator.tag().to_owned());
    shown.or_else(|| wanted(vm).into_iter().next()).unwrap_or_else(|| DEFAULT_LANGUAGE.to_owned())
}

/// Gives the tree the project's translations, in the language that is wanted.
pub fn apply_language(vm: &Vm) {
    let (table, wanted) = (vm.project().translations(), wanted(vm));
    let translator =
        table.map(|table| Translator { language: table.choose(wanted.iter().map(String::as_str)), table });
    let GameState { tree, has_new_language, .. } = &mut *vm.state_mut();
    *has_new_language |= tree.translator().is_some_and(|old| Some(old) != translator.as_ref());
    if translator.is_some() {
        tree.set_assets(&vm.project().assets.loaded);
    }
    tree.set_translator(translator);
}

pub(crate) fn choose(vm: &Vm, code: &str) -> Result<()> {
    let table = vm.state().tree.translator().map(|translator| translator.table.clone());
    let is_available =
        |tag: &String| table.as_ref().is_none_or(|it| best_language(tag, &it.languages).is_some());
    let Some(tag) = language_tag(code).filter(is_available) else {
        let help = match table {
            Some(table) => format!("the translations have `{}`", table.languages.join("`, `")),
            None => "a language's code is such as `de` or `pt-BR`".to_owned(),
        };
        return Err(error_with_help(format!("there is no language `{code}`"), help));
    };
    if vm.state().local.bindings.get(RECORD) != Some(tag.as_bytes()) {
        change_record(vm, SaveFile::Bindings, RECORD, |records| records.set(RECORD, tag.as_bytes()))?;
        apply_language(vm);
    }
    Ok(())
}

pub(crate) fn reset(vm: &Vm) {
    change_record(vm, SaveFile::Bindings, RECORD, |records| records.remove(RECORD));
    apply_language(vm);
}
