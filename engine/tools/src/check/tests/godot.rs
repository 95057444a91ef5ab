//! Types each Godot name in the manual as a Godot user would, and checks that the hint agrees with the manual.

use super::{HERO, MAIN, MAIN_SCENE, check, hero, launch, project, repository};

/// Names that need no hint: the same in both, or nothing that is typed into a scene or a script.
const NOT_TYPED: [&str; 5] = ["Node", "Label", "Button", "project.godot", ".tres"];

/// For a name in the manual: what is typed, and a part of the hint that the manual's row has too. What is typed is
/// a statement of the hero's, or after `top:` a whole script, or after `scene:` a node's table.
const PROBES: &[(&str, &str, &str)] = &[
    (".tscn", "scene:scene = \"assets/slime.tscn\"", ".toml"),
    (".tscn", "this.instantiate(\"assets/slime.tscn\");", ".toml"),
    (".gd", "scene:script = \"scripts/slime.gd\"", ".rhai"),
    ("res://art/hero.png", "scene:type = \"Sprite\"\ntexture = \"res://art/hero.png\"", "art/hero.png"),
    ("res://art/hero.png", "this.Sprite.texture = \"res://art/hero.png\";", "art/hero.png"),
    ("user://", "this.instantiate(\"user://game.toml\");", "save.get("),
    ("ConfigFile", "let file = ConfigFile.new();", "save.get("),
    ("process_mode = PROCESS_MODE_ALWAYS", "this.process_mode = 3;", "runs_when_paused = true"),
    ("process_mode = PROCESS_MODE_ALWAYS", "scene:process_mode = 3", "runs_when_paused = true"),
    ("process_mode = PROCESS_MODE_ALWAYS", "print(PROCESS_MODE_ALWAYS);", "runs_when_paused = true"),
    ("is_on_floor()", "this.is_on_floor();", "on_floor"),
    ("is_on_floor()", "is_on_floor();", "on_floor"),
    ("is_on_wall()", "this.is_on_wall();", "on_wall"),
    ("get_floor_normal()", "this.get_floor_normal();", "floor_normal"),
    ("get_slide_collision(i)", "this.get_slide_collision(0);", "contacts[i]"),
    ("self", "self.z = 1;", "this"),
    ("var hp = 3", "top:var hp = 3", "let"),
    ("@onready var", "top:@onready var hp = 3", "let hp"),
    ("@export var speed = 200.0", "top:@export var speed = 200.0", "export let"),
    ("@export_range(0, 10) var x = 5", "top:@export_range(0, 10) var x = 5", "tunable("),
    ("func hurt(amount):", "top:func hurt(amount):", "fn hurt("),
    ("_ready()", "top:fn _ready() {}", "ready()"),
    ("_exit_tree()", "top:fn _exit_tree() {}", "freed()"),
    ("_physics_process(delta)", "top:fn _physics_process(delta) {}", "update(dt)"),
    ("_process(delta)", "top:fn _process(delta) {} fn update(dt) {}", "update(dt)"),
    ("_draw()", "top:fn _draw() {}", "draw(canvas)"),
    ("queue_redraw()", "this.queue_redraw();", "draw(canvas)"),
    ("$Hud/Score", "$Hud/Score.text = 1;", "this.Hud.Score"),
    ("get_node_or_null(\"Hud/Score\")", "this.get_node_or_null(\"Hud\");", "find"),
    ("get_node_or_null(\"Hud/Score\")", "get_node_or_null(\"Hud\");", "this.find"),
    ("get_parent()", "this.get_parent();", "this.parent"),
    ("get_children()", "get_children();", "this.children"),
    ("add_child(Sprite2D.new())", "this.add_child(1);", "this.add(\"Sprite\")"),
    ("add_child(Sprite2D.new())", "Sprite2D.new();", "this.add(\"Sprite\")"),
    ("add_child(load(file).instantiate())", "load(\"a\");", "this.instantiate(file)"),
    ("queue_free()", "this.queue_free();", "free"),
    ("queue_free()", "queue_free();", "this.free"),
    ("is_instance_valid(node)", "is_instance_valid(this);", "node.alive"),
    ("has_method(name)", "this.has_method(\"a\");", "has"),
    ("has_node(name)", "this.has_node(\"a\");", "has"),
    ("signal died", "top:signal died", "this.emit("),
    ("died.emit(3)", "died.emit(3);", "this.emit(\"died\""),
    ("died.emit(3)", "top:fn f() { this.died.emit(3); }", "this.emit(\"died\""),
    ("node.died.connect(callable)", "top:fn f() { this.died.connect(f); }", "node.on(\"died\", callback)"),
    ("node.died.connect(callable)", "this.connect(\"died\", land);", "node.on(\"died\", callback)"),
    ("body_entered", "top:fn ready() { this.add(\"Area\").on(\"body_entered\", || 1); }", "entered"),
    ("area_entered", "top:fn ready() { this.on(\"area_entered\", || 1); }", "entered"),
    ("get_overlapping_bodies()", "this.add(\"Area\").get_overlapping_bodies();", "overlapping"),
    ("animation_finished", "top:fn f(art) { art.on(\"animation_finished\", || 1); }", "finished"),
    ("button_up", "top:fn f(button) { button.on(\"button_up\", || 1); }", "pressed"),
    ("value_changed", "top:fn f(slider) { slider.on(\"value_changed\", || 1); }", "changed"),
    (TWEEN, "this.create_tween();", "this.tween(\"tint.a\""),
    (TWEEN, "this.tween(\"modulate:a\", 0, 1);", "tint.a"),
    ("\"position:y\"", "this.tween(\"position:y\", 0, 1);", "position.y"),
    ("await get_tree().create_timer(1).timeout", "await this.create_timer(1);", "await seconds"),
    ("await node.died", "await \"died\";", "node.signal("),
    ("extends Enemy", "top:extends Enemy", "extends \"scripts/enemy\";"),
    ("super.hurt(1)", "super.hurt(1);", "base::hurt("),
    ("move_child(node, 0)", "this.move_child(this, 0);", "sibling_index"),
    ("@export var door: Node", "top:@export var door: Node", "export let"),
    ("@export_file", "top:@export_file var path", "export let"),
    ("var hp: set = show_hp", "top:var hp: set = show_hp", "let"),
    ("JSON.parse_string(text)", "JSON.parse_string(\"1\");", "data(file)"),
    ("seed(n)", "seed(1);", "random_seed"),
    ("preload(\"res://util.gd\")", "preload(\"util.gd\");", "import \"util\" as util;"),
    ("null", "let a = null;", "()"),
    ("{\"a\": 1}", "let a = {\"a\": 1};", "#{ a: 1 }"),
    ("\"%d\" % x", "print(\"%d\" % 1);", "${x}"),
    ("get_tree().current_scene", "get_tree().current_scene;", "scene"),
    ("change_scene_to_file(file)", "change_scene_to_file(\"a\");", "change_scene(file)"),
    ("reload_current_scene()", "scene.reload_current_scene();", "restart_scene()"),
    ("get_nodes_in_group(name)", "get_nodes_in_group(\"a\");", "group(name)"),
    ("is_in_group(name)", "this.is_in_group(\"a\");", "in_group"),
    ("get_tree().paused", "this.get_tree().paused;", "time.paused"),
    ("Engine.time_scale", "Engine.time_scale = 2;", "time.scale"),
    ("Input.is_action_pressed(\"dash\")", "print(Input);", "input"),
    ("Input.is_action_pressed(\"dash\")", "input.is_action_pressed(\"jump\");", "pressed"),
    ("is_action_just_pressed", "is_action_just_pressed(\"jump\");", "input.just_pressed"),
    ("get_axis", "input.get_axis(\"jump\", \"jump\");", "axis"),
    ("get_vector", "input.get_vector(1, 2, 3, 4);", "vector"),
    ("get_global_mouse_position()", "get_global_mouse_position();", "input.world_pointer"),
    ("get_viewport_rect().size", "this.get_viewport_rect().size;", "window.size"),
    ("Vector2(1, 0)", "Vector2(1, 0);", "vec2"),
    ("Color(\"#ff0000\")", "Color(\"#ff0000\");", "color"),
    ("randf()", "randf();", "random"),
    ("randf_range(a, b)", "randf_range(1, 2);", "random_range"),
    ("randi_range(a, b)", "randi_range(1, 2);", "random_int"),
    ("a.pick_random()", "[1].pick_random();", "random_item"),
    ("a.shuffle()", "[1].shuffle();", "a = shuffled(a)"),
    ("Vector2.from_angle(a)", "Vector2.from_angle(1);", "from_angle("),
    ("\"%.1f\" % x", "print(\"%.1f\" % 1.5);", "to_fixed(x, 1)"),
    ("\"%02d\" % n", "print(\"%02d\" % 1);", "to_padded(n, 2)"),
    ("show()", "show();", "visible = true"),
    ("hide()", "this.hide();", "visible = false"),
    ("deg_to_rad(x)", "deg_to_rad(1);", "to_radians"),
    ("str(x)", "str(1);", "to_string"),
    ("array.size()", "[1].size();", "len"),
];
const TWEEN: &str = "create_tween().tween_property(self, \"modulate:a\", 0, 1)";

fn code_spans(cell: &str) -> Vec<&str> {
    cell.split('`').skip(1).step_by(2).collect()
}

/// What `check` says, and for a statement also what the running game says.
fn reports(typed: &str) -> Vec<String> {
    let said = |problems: &[hotfoot_problem::Problem]| -> String {
        let help = |it: &hotfoot_problem::Problem| match &it.help {
            Some(help) => help.clone(),
            None => it.cause.clone(),
        };
        problems.iter().map(help).collect()
    };
    if let Some(table) = typed.strip_prefix("scene:") {
        return vec![said(&check(&project(&[(MAIN, &format!("{MAIN_SCENE}[Probe]\n{table}"))])))];
    }
    if let Some(script) = typed.strip_prefix("top:") {
        return vec![said(&check(&project(&[(HERO, script)])))];
    }
    // `check` leaves what is inside a `try` to the running game.
    let game = launch(&project(&[(HERO, &hero(&format!("try {{ {typed} }} catch {{ throw; }}")))]));
    vec![said(&check(&project(&[(HERO, &hero(typed))]))), said(game.problems())]
}

/// The probes that follow from the row alone, each with the hints of which it must give one.
fn plain_probes(section: &str, name: &str, ours: &[&str]) -> Vec<(String, Vec<String>)> {
    let hints: Vec<_> = ours.iter().map(|ours| format!("`{ours}`")).collect();
    let typed = match section {
        _ if !name.chars().all(|char| char.is_alphanumeric() || char == '_') => Vec::new(),
        "Nodes" => vec![format!("scene:type = \"{name}\""), format!("this.add(\"{name}\");")],
        "Properties" => {
            let types = hotfoot_world::NodeType::ALL.iter();
            let owner = types.copied().find(|it| it.property(ours[0]).is_some()).unwrap();
            vec![
                format!("scene:type = \"{owner}\"\n{name} = 1"),
                format!("scene:type = \"{owner}\"\nscript = \"scripts/slime.rhai\"\n{name} = 1"),
                format!("let it = this.add(\"{owner}\"); it.{name} = 1;"),
                format!("this.add(\"{owner}\", #{{ {name}: 1 }});"),
            ]
        }
        _ => Vec::new(),
    };
    typed.into_iter().map(|typed| (typed, hints.clone())).collect()
}

#[test]
fn every_godot_name_in_the_manual_gets_its_hint() {
    let manual = std::fs::read_to_string(repository().join("docs/godot.md")).unwrap();
    let (mut section, mut wrong, mut used) = ("", Vec::new(), 0);
    for line in manual.lines() {
        section = line.strip_prefix("## ").unwrap_or(section);
        let Some((theirs, ours)) = line.strip_prefix('|').and_then(|row| row.split_once(" | ")) else {
            continue;
        };
        for name in code_spans(theirs).into_iter().filter(|name| !NOT_TYPED.contains(name)) {
            let mut probes = plain_probes(section, name, &code_spans(ours));
            for (_, typed, hint) in PROBES.iter().filter(|probe| probe.0 == name) {
                assert!(ours.contains(hint), "the manual does not give {hint} for {name}");
                probes.push(((*typed).to_owned(), vec![(*hint).to_owned()]));
                used += 1;
            }
            wrong.extend(probes.is_empty().then(|| format!("{name} has no probe")));
            for (typed, hints) in probes {
                let missed =
                    reports(&typed).into_iter().filter(|said| !hints.iter().any(|hint| said.contains(hint)));
                wrong.extend(missed.map(|said| format!("{typed}: wanted one of {hints:?}, got {said:?}")));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert_eq!(used, PROBES.len(), "a probe is for a name that the manual lacks");
}
