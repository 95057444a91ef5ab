fn test_a_control_follows_the_language_at_once() {
    let before = scene.Name.global_position.x;
    assert_eq([locale.current, scene.Quit.shown_text], ["en", "Quit"]);
    locale.current = "de";
    assert_eq([scene.Quit.text, scene.Quit.shown_text], ["menu.quit", "Spiel verlassen"]);
    assert(scene.Name.global_position.x > before + 50);
    assert_eq(scene.Name.shown_text, "menu.quit");
}

fn test_it_starts_as_the_nearest_to_the_system() {
    assert_eq(locale.available, ["en", "de", "de-CH", "ru"]);
    for pair in [["de_AT.UTF-8", "de"], ["de-CH", "de-CH"], ["ja", "en"]] {
        set_system_language(pair[0]);
        relaunch();
        assert_eq(locale.current, pair[1]);
    }
}

fn test_a_choice_is_kept_until_it_is_reset() {
    set_system_language("de");
    locale.current = "ru";
    save.clear();
    input.reset_bindings();
    relaunch();
    assert_eq(scene.Quit.shown_text, "Выйти из игры");
    locale.reset();
    assert_eq(locale.current, "de");
}

fn test_an_unknown_language_is_refused() {
    let failed = false;
    try { locale.current = "ja"; } catch { failed = true; }
    assert_eq([failed, locale.current], [true, "en"]);
}

fn test_a_rewind_takes_the_language_back() {
    scene.after(0.1, || locale.current = "ru");
    step(10);
    assert_eq(locale.current, "ru");
    rewind(10);
    assert_eq([locale.current, scene.Quit.shown_text], ["en", "Quit"]);
}

fn test_a_region_falls_back_on_its_language() {
    locale.current = "de-CH";
    assert_eq([tr("menu.street"), tr("menu.quit")], ["Strasse", "Spiel verlassen"]);
    let unknown = "menu." + locale.current;
    assert_eq(tr(unknown), unknown);
}

fn apples(counts) {
    counts.map(|count| tr("apples", #{ count: count }))
}

fn test_each_language_has_its_plural_forms() {
    assert_eq(apples([0, 1, 21, 1.5]), ["No apples", "1 apple", "21 apples", "1.5 apples"]);
    locale.current = "de";
    assert_eq(apples([0, 1]), ["0 Äpfel", "Ein Apfel"]);
    locale.current = "ru";
    assert_eq(apples([0, 21, 3, 11]), ["0 яблок", "21 яблоко", "3 яблока", "11 яблок"]);
}

fn test_values_stay_text() {
    let label = scene.add("Label", #{ markup: true, text: tr("greeting", #{ name: "[/b][size=99]{name}" }) });
    assert_eq(label.shown_text, "Hello, [/b][size=99]{name}!");
    label.text = tr("prompt", #{ key: "i" });
    assert_eq(label.shown_text, "Press [i]");
    assert_eq(tr("greeting", #{ name: "Ann" }), "Hello, [b]Ann[/b]!");
}

fn test_a_text_may_have_several_lines() {
    assert_eq(tr("poem"), "One\ntwo");
    locale.current = "de";
    assert_eq(tr("poem"), "Eins\nzwei");
}

fn test_listeners_hear_a_change_of_language_once() {
    let label = scene.add("Label");
    label.on("language_changed", || label.text += tr("menu.quit") + "!");
    step(1);
    locale.current = "en";
    step(1);
    assert_eq(label.text, "");
    locale.current = "ru";
    locale.current = "de";
    step(3);
    assert_eq(label.text, "Spiel verlassen!");
}
