//! Languages and translations, and escaping markup.

use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Global, Text, Value, Vm};
use hotfoot_world::locale::Translator;
use hotfoot_world::text::escape_markup;

use super::strings::TranslationKey;
use crate::handle::handle;
use crate::host::HostAccess;
use crate::sim::locale;
use crate::sim::nodes::PropertyMap;

handle!(Locale, "locale");

/// A key that has no text stands for itself, so that it is seen on screen.
fn translate(vm: &Vm, key: TranslationKey, values: &[(Text, Value)]) -> String {
    let value_of =
        |name: &str| values.iter().find(|(known, _)| known.as_str() == name).map(|(_, value)| value);
    let translator = vm.state().tree.translator().cloned();
    let count = value_of("count").and_then(|count| count.as_number());
    let text = translator.as_ref().and_then(|translator| translator.look_up(&key, count));
    Translator::fill(text.unwrap_or(&key), |name| value_of(name).map(|value| vm.display(value)))
}

pub(super) fn declare(api: &mut Api) {
    api.section("Text and languages", Availability::Game);
    let help =
        "The same text, in which no `[` can start a tag of markup. It looks the same without markup too.";
    api.function("escape_markup(text)", help, |_: &Vm, text: Text| escape_markup(&text, true).into_owned());
    api.function("tr(key)", "The key's text in the current language.", |vm: &Vm, key: TranslationKey| {
        translate(vm, key, &[])
    });
    let help = "The same, with each `{name}` filled in from the map. Its `count` chooses the plural form.";
    api.function("tr(key, values)", help, |vm: &Vm, key: TranslationKey, values: PropertyMap| {
        translate(vm, key, &values)
    });

    api.global("locale", "The game's language.", Global::Constant(Locale(0).value()));
    let help = "The language's code, such as `\"de\"`. It starts as the nearest to the system's, and is kept once it is set.";
    api.getter("locale.current", help, |vm: &Vm, _: Locale| locale::current(vm));
    api.setter("locale.current", |vm: &Vm, _: Locale, code: Text| locale::choose(vm, &code));
    api.getter(
        "locale.available",
        "The codes of the languages in the translations.",
        |vm: &Vm, _: Locale| {
            let state = vm.state();
            let languages =
                state.tree.translator().into_iter().flat_map(|translator| &translator.table.languages);
            languages.map(|code| Text::from(code.as_str())).collect::<Vec<_>>()
        },
    );
    api.function(
        "locale.reset()",
        "Forgets the language that was set, and follows the system's again.",
        |vm: &Vm, _: Locale| locale::reset(vm),
    );
}
