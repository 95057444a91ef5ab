use super::{HERO, editing, expect_meanings, expect_offers};

#[test]
fn members_follow_the_type_of_what_is_before_the_dot() {
    expect_offers(
        HERO,
        &[
            (
                "let lives = 3;\nfn leap() {}\nfn update(dt) {\n this.‸",
                "lives leap velocity move_and_slide Sprite",
                "texture health len",
            ),
            ("fn update(dt) {\n if true { this.‸\n}\nlet late = 1;\nfn later() {}", "late later", "dt"),
            ("fn a() { this.Sprite.‸ }", "flip_x play", "velocity Sprite"),
            ("fn a() { this.Sprite.tint.‸ }", "r a lerp", "x position"),
            ("fn a() { (this.velocity * 2).‸ }", "x length rotated", "position print"),
            ("fn a() { this.parent.Hud.Score.‸ }", "text", "velocity"),
            ("fn a() { scene.‸ }", "Hero Hud", "Eye Bat"),
            ("fn a() { this.find(\"../Hud/Score\")?.‸ }", "text", "velocity"),
            ("fn a() { Game.‸ }", "score add_points free", "health"),
            ("fn a() { input.player(2).‸ }", "pressed pointer", "free seconds"),
            ("fn a() { let input = input.‸ }", "vector", "x"),
            ("fn a() { let input = input.vector(a, b, c, d); input.‸ }", "normalized", "pressed"),
            (
                "fn a() { let foe = this.instantiate(\"assets/slime.toml\"); foe.‸ }",
                "health hurt Eye",
                "velocity",
            ),
            ("fn a() { this.add(\"Label\", #{ script: \"scripts/game.rhai\" }).‸ }", "text score", "health"),
            ("fn a() { for child in this.children { child.‸ } }", "position health", "push"),
            ("fn a() { group(\"doors\").filter(|door| door.‸) }", "position", "push"),
            ("fn a() { this.after(1, \"a\").‸ }", "cancel on", "free"),
            ("fn draw(pen) { pen.‸ }", "circle", "free"),
            ("let items = []; fn a() { this.items.‸ }", "push len", "free to_upper"),
            ("let stats = #{ hp: 1, at: vec2(0, 0) }; fn a() { this.stats.‸ }", "hp at keys", "free"),
            ("let hud = (); fn ready() { this.hud = scene.Hud; } fn a() { this.hud.‸ }", "Score", "push"),
            ("fn a(foe) { foe.‸ }", "hurt position push x", ""),
            ("fn a() { print(`é ${this.‸}`); }", "velocity", "print"),
            ("import \"scripts/util\" as util; fn a() { util::‸ }", "wave UP", "print"),
            ("import \"scripts/util\" as util; fn a() { util::UP.‸ }", "length", "free"),
        ],
    );
}

#[test]
fn bare_names_are_those_in_scope() {
    expect_offers(
        HERO,
        &[
            (
                "import \"scripts/util\" as util; const TOP = 1; let lives = 3; fn b() {} fn a(size) { let near = 1; ‸; let far = 2; }",
                "util TOP b size near this scene input Game ACTION_JUMP ACTION_UI_UP vec2 parse_int else",
                "lives far pressed assert",
            ),
            ("fn a() { if true { let inner = 1; } for (item, index) in [] {} ‸ }", "a", "inner item index"),
            ("fn a() { for (item, index) in [] { try {} catch (why) { ‸ } } }", "item index why", ""),
            ("fn a() { f(|x, y| ‸, 1) }", "x y", ""),
            ("fn a() { f(|x, y| 1, ‸) }", "a", "x y"),
            ("fn a(n) { for i in 0..‸ {} }", "n", "i"),
            (
                "fn b(own) {}\nlet first = 1; let second = ‸; let third = 3;",
                "first tunable",
                "second third own",
            ),
            ("fn ready() {}\nfn ‸", "update draw", "ready vec2"),
            ("fn a() { let ‸ }", "", ""),
            ("fn a() { // this.‸\n}", "", ""),
            ("fn a() { /* this.‸ */ }", "", ""),
            ("fn a() { let x = 1.‸ }", "", ""),
            ("fn a() { print(\"hello ‸\") }", "", ""),
        ],
    );
    expect_offers(
        "tests/a.rhai",
        &[
            ("fn test_a() { ‸ }", "assert step", ""),
            ("fn test_a() { press(\"‸", "left_shift pad:south", "jump"),
            ("fn test_a() { scene.Hero.‸ }", "speed", "health"),
            ("fn test_a() { load_scene(\"assets/cave.toml\"); scene.‸ }", "Bat", "Hero"),
        ],
    );
}

#[test]
fn a_string_is_completed_by_what_it_is_given_to() {
    expect_offers(
        HERO,
        &[
            ("fn a() {\n if input.pressed(\"‸\n}", "jump ui_left", "space"),
            ("fn a() { input.axis(\"ui_left\", \"‸\") }", "ui_right", ""),
            ("fn a() { input.rebind(\"jump\", [\"a\", \"‸\"]) }", "space mouse:left", "jump"),
            ("fn a() { physics.point(vec2(1, 2), [\"‸\"]) }", "enemies default", ""),
            ("fn a() { this.add(\"‸\") }", "Sprite Label", ""),
            (
                "fn a() { change_scene(\"‸\") }",
                "assets/cave.toml",
                "project.toml Cargo.toml scripts/util.rhai",
            ),
            ("fn a() { audio.play(\"‸\") }", "assets/jump.wav", "assets/cave.toml"),
            ("fn a() { this.Sprite.play(\"‸\") }", "walk", "assets/jump.wav"),
            ("fn a() { this.on(\"‸\") }", "crushed squashed", "entered"),
            ("fn a() { this.find(\"../Old Door\").on(\"‸\") }", "entered exited", "crushed"),
            ("fn a() { this.after(1, \"a\").on(\"‸\") }", "finished", "crushed"),
            ("fn land() {} fn a() { this.after(1, \"‸\") }", "land", "vec2"),
            ("fn a() { this.tween(\"Sprite.tint.‸\") }", "a", "position lerp"),
            ("fn a() { this.tween(\"z\", 1, 1, \"‸\") }", "sine_out", ""),
            ("fn a() { scene.find(\"Hud/‸\") }", "Score", "Hero"),
            ("fn a() { group(\"‸\") }", "doors", ""),
            ("fn a() { if this.mode == \"‸\" {} }", "platformer", ""),
            ("fn a() { this.mask = [\"‸\"]; }", "enemies", ""),
            ("fn a() { this.add(\"Label\", #{ text: \"a\", ‸ }) }", "font_size position", "velocity vec2"),
            ("fn a() { this.instantiate(\"assets/slime.toml\", #{ mood: \"‸\" }) }", "calm angry", ""),
            ("import \"‸", "scripts/util", "scripts/hero scripts/util.rhai"),
            ("const LEVEL = \"assets/‸\";", "assets/level.txt", ""),
            ("fn a() { save.get(\"‸\") }", "", ""),
        ],
    );
}

#[test]
fn scene_is_the_one_that_leads_to_the_script() {
    let (slime, text) = ("scripts/slime.rhai", "fn a() { scene.‸ }");
    expect_offers(slime, &[(text, "Eye", "Hero Bat")]);
    for (path, user, wanted) in [
        (
            "assets/cave.toml",
            "[Bat]\n[Map]\ntype = \"TileMap\"\nobjects = { A = \"assets/slime.toml\" }",
            "Bat",
        ),
        (HERO, "const FOE = \"assets/slime.toml\"; fn a() { this.instantiate(FOE); }", "Hud"),
        ("scripts/game.rhai", "fn a() { this.instantiate(\"assets/slime.toml\"); }", "Hud"),
    ] {
        let (mut assistant, offset) = editing(slime, text);
        assistant.edit(path, user);
        let choices = assistant.completions(slime, offset).unwrap().choices;
        let is_offered = |name: &&str| choices.iter().any(|(_, text)| text == name);
        assert_eq!(Vec::from_iter(["Bat", "Hud", "Eye"].into_iter().filter(is_offered)), [wanted], "{user}");
    }
}

#[test]
fn a_maps_objects_are_its_children() {
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="A">
<object id="1" name="Boss" type="Slime" x="0" y="0"/>
<object id="2" type="Slime" x="0" y="0"/><object id="3" type="Note" x="0" y="0"/></objectgroup></map>"#;
    let scene = "type = \"TileMap\"\nmap = \"assets/a.tmx\"\nobjects = { Slime = \"assets/slime.toml\" }";
    let (mut assistant, offset) = editing("scripts/game.rhai", "fn a() { scene.‸Boss.health }");
    assistant.edit("assets/a.tmx", map);
    assistant.edit(super::MAIN, scene);
    let choices = assistant.completions("scripts/game.rhai", offset).unwrap().choices;
    let children = choices.iter().filter(|(entry, _)| entry.kind == crate::SymbolKind::Node);
    assert_eq!(Vec::from_iter(children.map(|(_, name)| name.as_str())), ["Boss", "Slime"]);
    for (offset, file, line) in
        [(offset, "assets/a.tmx", 2), (offset + "Boss.".len(), "scripts/slime.rhai", 2)]
    {
        let place = assistant.hover("scripts/game.rhai", offset).unwrap().entries.remove(0).place.unwrap();
        assert_eq!((place.source().path(), place.line()), (file, line));
    }
}

#[test]
fn a_choice_replaces_the_name_and_no_other_code() {
    for (text, replaced) in [
        ("fn a() { this.ve‸ }", "ve"),
        ("fn a() { this.‸next() }", ""),
        ("fn a() { audio.play(\"assets/‸old.wav\") }", "assets/old.wav"),
        ("fn a() { if input.pressed(\"ju‸) { } }", "ju"),
        ("fn a() { scene.find(\"Hud/Sc‸\") }", "Sc"),
    ] {
        let (mut assistant, offset) = editing(HERO, text);
        assert_eq!(&text.replace('‸', "")[assistant.completions(HERO, offset).unwrap().span], replaced);
    }
}

#[test]
fn a_name_has_its_help_and_its_declaration() {
    expect_meanings(
        HERO,
        &[
            (
                "// Top speed.\nexport let speed = tunable(2.0, 0, 9);\nfn a() { this.sp‸eed",
                "export let speed = tunable(2.0, 0, 9) Top speed.",
                "scripts/hero.rhai:2:12",
            ),
            ("fn a() { this.on_fl‸oor }", "Read-only.", ""),
            ("fn a() { input.‸pressed(\"jump\") }", "input.pressed(action: string) -> bool", ""),
            ("fn a() { [].pu‸sh(1) }", "push(array, any)", ""),
            ("fn a() { ti‸me.tick }", "The game's clock.", ""),
            ("fn a() { th‸is }", "this: CharacterMover", ""),
            ("fn upd‸ate(dt) {}", "fn update(dt)", "scripts/hero.rhai:1:4"),
            (
                "fn a() { le‸ap(1) }\n// Jumps.\nfn leap(height) {}",
                "fn leap(height) Jumps.",
                "scripts/hero.rhai:3:4",
            ),
            ("fn a(foe) { foe.hu‸rt(1) }", "Takes health.", "scripts/slime.rhai:7:4"),
            ("fn a(é) {\nlet b = 1;\nlet b = vec2(1, 2) * b;\nb‸ }", "let b: vec2", "scripts/hero.rhai:3:5"),
            ("fn a() {\nlet b = 1;\nlet b = b‸ + 1; }", "let b: int", "scripts/hero.rhai:2:5"),
            ("fn a() { let ne‸ar = 1.5; }", "let near: float", "scripts/hero.rhai:1:14"),
            ("fn a(time) { ti‸me }", "time: any", "scripts/hero.rhai:1:6"),
            ("const TOP = 5;\nfn a() { T‸OP }", "const TOP = 5", "scripts/hero.rhai:1:7"),
            (
                "import \"scripts/util\" as util; fn a() { util::wa‸ve(1) }",
                "Swings.",
                "scripts/util.rhai:3:4",
            ),
            ("import \"scripts/u‸til\" as util;", "scripts/util.rhai", "scripts/util.rhai:1:1"),
            (
                "import \"scripts/util\" as util; fn a() { ut‸il::UP }",
                "scripts/util",
                "scripts/util.rhai:1:1",
            ),
            ("fn a() { this.Fe‸et.radius }", "Feet: CollisionShape", "assets/hero.toml:6:2"),
            ("fn a() { scene.find(\"Hud/Sco‸re\") }", "Score: Label", "assets/main.toml:4:6"),
            ("fn a() { Ga‸me.score }", "autoload", "scripts/game.rhai:1:1"),
            ("fn a() { Game.sco‸re }", "let score = 0", "scripts/game.rhai:1:5"),
            ("fn a() { ACTION_JU‸MP }", "bound to `space`", "project.toml:6:1"),
            ("fn a() { input.pressed(\"ju‸mp\") }", "bound to `space`", "project.toml:6:1"),
            ("fn a() { input.label(\"Left‸ Shift\") }", "left_shift", ""),
            ("fn a() { this.mask = [\"ene‸mies\"]; }", "layer", "project.toml:4:12"),
            ("fn a() { this.Sprite.texture = \"./assets/hé‸ ro.png\"; }", "", "assets/hé ro.png:1:1"),
            ("fn a() { this.on(\"squa‸shed\", \"a\") }", "", "scripts/slime.rhai:7:30"),
        ],
    );
}

#[test]
fn names_that_are_defined_by_each_other_come_to_an_end() {
    let doubling: String = (1..200).map(|n| format!("let a{n} = a{0} + a{0};", n - 1)).collect();
    let nested = format!("fn a() {{ {}this.‸", "([".repeat(20_000));
    expect_offers(
        HERO,
        &[
            ("let a = this.b; let b = this.a; fn c() { this.a.‸ }", "position", ""),
            (&format!("fn a() {{ {doubling} a199.‸ }}"), "position", ""),
            (&nested, "velocity", ""),
        ],
    );
}

#[test]
fn a_child_whose_name_starts_with_a_digit_is_offered_only_in_a_string() {
    expect_offers(
        HERO,
        &[("fn ready() { scene.‸ }", "Hud", "2nd"), ("fn ready() { scene.find(\"‸\") }", "2nd", "")],
    );
}

#[test]
fn bases_tasks_references_and_data_are_known() {
    let heir = |rest: &str| format!("extends \"scripts/slime\";\n{rest}");
    expect_offers(
        HERO,
        &[
            (&heir("fn a() { this.‸ }"), "health hurt age velocity", "score"),
            (&heir("fn hurt(n) { base::‸ }"), "hurt", "wave"),
            (&heir("fn a() { hu‸ }"), "hurt", ""),
            ("extends \"scripts/‸\";", "scripts/slime", "assets/jump.wav"),
            ("fn a() { await this.‸ }", "signal tween", "len"),
            ("fn a() { wait_all([]).‸ }", "running cancel", "position"),
            ("fn a() { generator(1).‸ }", "random_int shuffled", "position"),
            ("fn a() { this.watch(\"‸\", || 1) }", "velocity", "len"),
            ("fn a() { this.signal(\"‸\") }", "crushed", "velocity"),
            ("fn a() { data(\"‸\") }", "assets/guns.json assets/level.txt", ""),
            ("const GUNS = data(\"assets/guns.json\"); fn a() { GUNS.pistol.‸ }", "ammo", "pistol"),
            ("export let score = node_path(\"../Hud/Score\"); fn a() { this.score.‸ }", "position", "len"),
        ],
    );
    expect_meanings(
        HERO,
        &[
            (&heir("fn a() { this.hea‸lth }"), "Hits that it takes.", "scripts/slime.rhai:2:12"),
            (&heir("fn hurt(n) { base::hu‸rt(n) }"), "Takes health.", "scripts/slime.rhai:7:4"),
        ],
    );
}

#[test]
fn links_and_cursors_are_offered() {
    expect_offers(
        HERO,
        &[
            ("fn a() { open_link(\"‸\") }", "store", "jump"),
            ("fn a() { window.cursor = \"‸\"; }", "hidden pointer", "store"),
        ],
    );
}
