//! Unusual games in which nothing may be reported. Each is also played, to show that it is valid.

use std::collections::BTreeSet;
use std::sync::{Arc, mpsc};

use hotfoot_game::Launch;
use hotfoot_world::NodeType;

use super::{HERO, MAIN, MAIN_SCENE, Texts, check, hero, launch, project, shown};
use crate::LiveGame;

fn false_positives(texts: Texts) -> String {
    let files = project(texts);
    let mut game = launch(&files);
    (0..3).for_each(|_| game.tick());
    let report = shown(&[&check(&files), game.problems()].concat());
    if report.is_empty() { report } else { format!("in {texts:?}:\n{report}\n") }
}

#[test]
fn unusual_scripts() {
    let bodies = [
        // Keys that are no strings.
        "let m = #{}; m[1] = 2; m.set(vec2(1, 2), m.get(1)); m.remove(1); for cell in m.keys() { this.position = cell; }",
        // Children that come at run time.
        "this.add(\"Area\"); this.Area.overlapping();",
        "this.add(\"Sprite\", #{ name: \"Shadow\" }); this.Shadow.flip_x = true;",
        "let art = this.add(\"Sprite\"); art.name = \"shadow\"; this.shadow.flip_x = true;",
        "let art = this.add(\"Node\"); art.set(\"name\", \"Sprites\"); this.Sprites.z = 1;",
        "for i in 0..2 { this.add(\"Node\", #{ name: \"Feet\" + i }); } this.Feet1.z = 1;",
        "for side in [\"Left\"] { this.add(\"Node\", #{ name: `${side}Feet` }); } this.LeftFeet.z = 1;",
        "let p = #{}; p[\"name\"] = \"wing\".to_upper(); this.add(\"Node\", p); this.WING.z = 1;",
        "for kind in [\"Area\"] { this.add(kind); } this.Area.z = 1;",
        "this.instantiate(\"assets/slime.toml\"); this.Slime.hurt(1);",
        "let kind = \"slime\"; this.instantiate(`assets/${kind}.toml`); this.Slime.health = 2;",
        "this.Sprite.name = \"Old\"; this.add(\"Area\", #{ name: \"Sprite\" }); this.Sprite.overlapping();",
        // Guards.
        "if this.has(\"Shield\") { this.Shield.z = 1; } if this.has(\"boost\") { this.boost(2); }",
        "if this.find(\"Cape\") != () { this.Cape.z = 1; }",
        "for name in [\"wings\"] { if this.has(name) { this.wings = 2; } }",
        "try { this.nothing(); input.pressed(\"none\"); } catch { }",
        "const NEXT = \"\"; if NEXT != \"\" { change_scene(NEXT); } let none = (); print(none?.z);",
        // Variables.
        "let it = this.Sprite; it = this; it.move_and_slide();",
        "let it = 1; let swap = || it = [1]; swap.call(); it.push(2);",
        "let action = \"jum\"; action.append(\"p\"); input.pressed(action);",
        "let input = #{ any: 1 }; print(input.any + (input.other ?? 0));",
        "let given = #{ wrong: 1 }; given.remove(\"wrong\"); this.add(\"Node\", given);",
        "this.items = 3; this.items += 0.5; this.speed = 3; this.lives = 7 / 2;",
        // Closures.
        "let door = #{ open: false, swing: || this.open = true }; door.swing();",
        "let door = #{}; door.slam = |force| this.force = force; door.slam(2);",
        "let doors = #{ pressed: |key| key }; doors.pressed(\"any\");",
        "let all = [#{ hp: 1 }]; all.for_each(|| this.hp += 1); all.for_each(|i| this.hp = i); all.map(|| this.hp);",
        "print([1, 2].reduce(|sum| sum + this, 0)); let me = this; [1].filter(|n| n < me.speed);",
        "let n = 1; n.call(|| this += 1); let f = leap; f.call(1); print(f.name); Fn(\"land\").call();",
        "this.sequence([|| this.land(), 0.01, \"land\", this.tween(\"Sprite.tint\", \"#ff0000\", 1)]).cancel();",
        // The library.
        "print(\"a,b\".split(\",\").len + \"a\".len() + \"a\".bytes + [1].len); print(2 in 0..3); print('a' in \"a\");",
        "print(this.to_string() + this.position.to_string() + this.tint.to_string() + type_of(this) + this.type_of());",
        "print(2.5.floor() + 4.sqrt() + this.speed.floor + (0..3).start); print(3.is_odd); print([3].index_of(3));",
        "let list = [2, 1]; list.sort(|a, b| a - b); push(list, 1); list.pad(4, 0); list.extract(0..1); free(this.Sprite);",
        "let text = \"ab\"; text.replace('a', \"c\"); text.sub_string(1); text.pad(4, ' '); parse_int(\"1\"); blob(2).len();",
        "let c = color(1, 1, 1); c.a = 0; this.tint = c * 0.5; this.tint.r = 1; this.Sprite.texture = ();",
        "this.add(\"Sprite\", #{ position: [1, 2], tint: \"#ff0000\", region: [] }); this.groups.push(\"a\");",
        // Not traps.
        "let side = 4; for i in 0..8 { print(vec2(i % side, i / side)); print((i / side) * 16.0); }",
        "let half = 7 / 2; this.speed = half; this.speed = (7 / 2).to_float() + 8 / 2 + 1.0 / 2;",
        "for child in this.children { child.z = 1; } this.items.push(this); for it in this.items { it.z = 2; }",
        "let all = [vec2(0, 0)]; for p in all { p.x += 1; this.teleport(p); } for p in all { p.y = 2; print(p.y); }",
        "for it in [#{ node: this }] { it.node.z = 1; }",
    ];
    let wrong: String = bodies.iter().map(|body| false_positives(&[(HERO, &hero(body))])).collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn unusual_projects() {
    let with = |more: &str| format!("{MAIN_SCENE}{more}");
    let projects: &[Texts] = &[
        // An outer scene adds a child, and gives another a script.
        &[
            (MAIN, &with("[Hero.Sprite]\nscript = \"scripts/hud.rhai\"\n[Hero.Sprite.Hat]")),
            (HERO, "fn ready() { this.Sprite.Hat.z = this.Sprite.shown; this.parent.Hud.refresh(); }"),
        ],
        // Two types of node share a script.
        &[
            (MAIN, &with("[Ghost]\ntype = \"Sprite\"\nscript = \"./scripts//hero.rhai\"")),
            (
                HERO,
                "fn ready() { if this.name == \"Ghost\" { this.flip_x = true; } else { this.move_and_slide(); } }",
            ),
        ],
        // A script attaches one that a scene has on another type.
        &[
            ("scripts/hud.rhai", "fn flip() { this.flip_x = true; }"),
            (HERO, "fn ready() { this.add(\"Sprite\", #{ script: \"scripts/hud.rhai\" }).flip(); }"),
        ],
        &[
            ("scripts/hud.rhai", "fn flip() { this.flip_x = true; }"),
            (
                HERO,
                "fn ready() { let n = \"hud\"; this.add(\"Sprite\", #{ script: `scripts/${n}.rhai` }).flip(); }",
            ),
        ],
        // A module works on its callers' nodes, through another module.
        &[
            (HERO, "import \"scripts/a\" as a; let fuel = 1; fn idle() {} fn ready() { a::start(); }"),
            ("scripts/a.rhai", "import \"scripts/b.rhai\" as b; fn start() { b::burn(); b::draw([1]); }"),
            (
                "scripts/b.rhai",
                "fn burn() { this.fuel -= this.Feet.radius; this.after(0, \"idle\"); } fn draw(deck) { deck.pop() }",
            ),
        ],
        // `scene` may be any scene, also one whose path is computed.
        &[
            ("assets/boss.toml", "script = \"scripts/slime.rhai\"\n[Boss.Crown]"),
            ("levels/2.toml", "[Door]"),
            (HERO, "fn later() { scene.Boss.Crown.z = scene.health; scene.hurt(1); scene.Door.z = 1; }"),
        ],
        // The root of a scene gets another script.
        &[
            ("assets/box.toml", "[Lid]\nscript = \"scripts/lid.rhai\""),
            ("scripts/lid.rhai", "fn update(dt) { this.parent.refresh(); }"),
            (
                HERO,
                "fn ready() { this.instantiate(\"assets/box.toml\", #{ script: \"scripts/hud.rhai\", shown: 1 }); }",
            ),
        ],
        // A scene's root has a name of its own, and its script names that scene.
        &[
            ("assets/my egg.toml", "name = \"first\"\nscript = \"scripts/œuf d'or.rhai\"\n[Yolk]"),
            (
                "scripts/œuf d'or.rhai",
                "fn split() { this.Yolk.z = 1; this.instantiate(\"assets/my egg.toml\", #{ z: 1 }); }",
            ),
            (HERO, "fn ready() { this.instantiate(\"assets/my egg.toml\"); this.first.split(); }"),
        ],
        // Errors that are meant, and caught further out.
        &[(
            HERO,
            "fn fails(f) { try { f.call(); } catch {} } fn odd() { this.none } fn ready() { fails(|| time.none); try { odd(); } catch {} }",
        )],
        // A script finishes a shape.
        &[
            (MAIN, &with("[Hero.Blade]\ntype = \"CollisionShape\"\nshape = \"polygon\"")),
            (HERO, "fn ready() { this.Blade.points = [vec2(0, 0), vec2(9, 0), vec2(0, 9)]; }"),
        ],
    ];
    let wrong: String = projects.iter().map(|texts| false_positives(texts)).collect();
    assert!(wrong.is_empty(), "{wrong}");
}

/// Values of each kind that the check knows only by their type.
const COMPUTED_VALUES: [&str; 12] = [
    "time.tick",
    "time.scale",
    "time.paused",
    "`${time.tick}`",
    "`#ff000${time.tick}`",
    "vec2(time.scale, 1)",
    "color(time.scale, 0, 0)",
    "[time.scale, 1]",
    "[time.tick, 0, 1, 1]",
    "[`a${time.tick}`]",
    "#{}",
    "()",
];

#[test]
fn whatever_a_property_or_a_tunable_accepts_at_run_time_passes() {
    let tunables =
        "export let flag = true; export let count = 1; export let rate = 1.0; export let label = \"\";
        export let aim = vec2(0, 0); export let hue = color(1, 1, 1); export let list = [1.0];";
    let tuned = ["flag", "count", "rate", "label", "aim", "hue", "list"];
    let mut targets = tuned.map(|name| (NodeType::Node, "script: \"scripts/tuned.rhai\", ", name)).to_vec();
    let mut seen = BTreeSet::new();
    for &node_type in NodeType::ALL {
        let writable = node_type.properties().filter(|it| !it.is_read_only());
        let distinct = writable.filter(|it| seen.insert(it.value_type.to_string()));
        targets.extend(distinct.map(|property| (node_type, "", property.name)));
    }
    let mut statements = Vec::new();
    for (node_type, script, name) in targets {
        for value in COMPUTED_VALUES {
            let add = format!("this.add(\"{node_type}\", #{{ {script}");
            statements.extend([
                format!("let node = {add} }}); node.{name} = {value};"),
                format!("{add} }}).set(\"{name}\", {value});"),
                format!("{add} }}).tween(\"{name}\", {value}, 1);"),
                format!("{add} {name}: {value} }});"),
            ]);
        }
    }
    let files = |body: String| project(&[(HERO, &hero(&body)), ("scripts/tuned.rhai", tunables)]);

    let attempt = |(index, statement)| format!("try {{ {statement} print({index}); }} catch {{}}\n");
    let attempts = files(statements.iter().enumerate().map(attempt).collect());
    let (sender, printed) = mpsc::channel();
    let launch = Launch { live: true, interpret: true, ..Launch::default() };
    let game = LiveGame::new(Arc::new(attempts), launch, move |line| sender.send(line.to_owned()).unwrap());
    assert!(!game.is_stopped_by_error(), "{}", shown(game.problems()));
    let accepted: String = printed
        .try_iter()
        .map(|index| format!("{}\n", statements[index.parse::<usize>().unwrap()]))
        .collect();

    assert!(accepted.contains("node.tooltip = time.tick;") && accepted.contains("aim: [time.scale, 1]"));
    assert_eq!(shown(&check(&files(accepted))), "");
}
