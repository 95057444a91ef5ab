fn test_toml_and_json_are_maps_and_arrays() {
    assert_eq(scene.damage, 4);
    assert_eq(scene.weapon("sword"), #{ damage: 4, reach: 1.5, tags: ["sharp", "iron"] });
    assert_eq(scene.weapon("bow").arrows, [#{ name: "fire", burns: true }]);
    assert_eq(data("assets/cards/ace.json"), #{ cost: 1, text: (), odds: [0.5, 100.0] });
}

fn test_csv_is_an_array_of_maps_by_its_header() {
    let foes = data("assets/foes.csv");
    assert_eq(foes[0], #{ name: "rat", hp: 3, speed: 1.5, code: "007", flies: false });
    assert_eq(foes[1], #{ name: "bat, giant", hp: (), speed: 2.0, code: "", flies: true });
    assert_eq(type_of(foes[1].speed), type_of(0.5));
    assert_eq(data("assets/foes_from_a_spreadsheet.csv"), foes);
}

fn test_any_other_file_is_a_string() {
    assert_eq(data("assets/intro.txt"), "Once\nupon\n");
}

fn test_files_lists_a_folder_in_order() {
    assert_eq(files("assets/cards"), ["assets/cards/ace.json", "assets/cards/king.json"]);
    assert_eq(scene.deck(), [1, 13]);
}

fn test_changing_what_it_gave_changes_a_copy() {
    let weapons = data("assets/weapons.toml");
    weapons.sword.damage = 99;
    assert_eq(data("assets/weapons.toml").sword.damage, 4);
}
