//! Names from other engines, mostly Godot, and their Hotfoot equivalents.

/// Hotfoot's names, each with its names elsewhere.
const OTHER_NAMES: &[(&str, &[&str])] = &[
    ("Node", &["Node2D", "Marker2D", "Position2D"]),
    ("Sprite", &["Sprite2D"]),
    ("AnimatedSprite", &["AnimatedSprite2D"]),
    ("Path", &["Path2D"]),
    ("StaticBody", &["StaticBody2D", "AnimatableBody2D"]),
    ("Area", &["Area2D"]),
    ("TileMap", &["TileMapLayer"]),
    ("Camera", &["Camera2D"]),
    ("Label", &["RichTextLabel"]),
    ("Button", &["TextureButton"]),
    ("Panel", &["PanelContainer", "ColorRect"]),
    ("Slider", &["HSlider"]),
    ("Light", &["PointLight2D", "Light2D"]),
    ("Line", &["Line2D"]),
    ("Polygon", &["Polygon2D"]),
    ("Parallax", &["Parallax2D", "ParallaxLayer"]),
    ("Viewport", &["SubViewport", "SubViewportContainer"]),
    ("TouchButton", &["TouchScreenButton"]),
    ("TouchStick", &["VirtualJoystick"]),
    ("CharacterMover", &["CharacterBody2D", "KinematicBody2D"]),
    ("DynamicBody", &["RigidBody", "RigidBody2D"]),
    ("Joint", &["PinJoint2D", "GrooveJoint2D", "DampedSpringJoint2D"]),
    ("CollisionShape", &["CollisionShape2D", "CollisionPolygon2D"]),
    ("Particles", &["CPUParticles2D", "GPUParticles2D"]),
    ("Screen", &["CanvasLayer"]),
    ("Bar", &["ProgressBar", "TextureProgressBar"]),
    ("Image", &["TextureRect", "NinePatchRect"]),
    ("Scroll", &["ScrollContainer"]),
    ("Grid", &["GridContainer"]),
    ("Checkbox", &["CheckBox", "CheckButton"]),
    ("Dropdown", &["OptionButton"]),
    ("Tabs", &["TabContainer"]),
    ("TextInput", &["LineEdit"]),
    ("Row", &["HBoxContainer"]),
    ("Column", &["VBoxContainer"]),
    ("this", &["self"]),
    ("vec2", &["Vector2", "Vector2i", "Vec2", "vector"]),
    ("color", &["Color"]),
    ("input", &["Input"]),
    ("scene", &["current_scene"]),
    ("clamp", &["clampf", "clampi"]),
    ("lerp", &["lerpf"]),
    ("to_int", &["floori"]),
    ("to_float", &["float"]),
    ("push", &["push_back"]),
    ("pop", &["pop_back"]),
    ("shift", &["pop_front"]),
    ("contains", &["has"]),
    ("random", &["randf", "rand"]),
    ("random_range", &["randf_range", "rand_range"]),
    ("random_int", &["randi", "randi_range"]),
    ("random_seed", &["seed", "randomseed"]),
    ("random_item", &["pick_random", "choice", "sample"]),
    ("shuffled", &["shuffle"]),
    ("to_fixed", &["toFixed", "pad_decimals"]),
    ("to_padded", &["pad_zeros", "pad_start", "zfill"]),
    ("to_radians", &["deg_to_rad"]),
    ("to_degrees", &["rad_to_deg"]),
    ("to_string", &["str"]),
    ("len", &["size", "length"]),
    ("group", &["get_nodes_in_group"]),
    ("change_scene", &["change_scene_to_file"]),
    ("restart_scene", &["reload_current_scene"]),
    ("free", &["queue_free", "destroy"]),
    ("find", &["get_node", "get_node_or_null", "find_child"]),
    ("add", &["add_child"]),
    ("has", &["has_method", "has_node"]),
    ("on", &["connect"]),
    ("emit", &["emit_signal"]),
    ("cancel", &["kill", "stop", "disconnect"]),
    ("tween", &["create_tween", "tween_property"]),
    ("in_group", &["is_in_group"]),
    ("tint", &["modulate", "self_modulate"]),
    ("z", &["z_index"]),
    ("flip_x", &["flip_h"]),
    ("flip_y", &["flip_v"]),
    ("region", &["region_rect"]),
    ("runs_when_paused", &["process_mode"]),
    ("mode", &["motion_mode"]),
    ("floor_max_degrees", &["floor_max_angle"]),
    ("floor_snap", &["floor_snap_length"]),
    ("one_way", &["one_way_collision"]),
    ("velocity", &["linear_velocity"]),
    ("max", &["max_value"]),
    ("min", &["min_value"]),
    ("scale", &["time_scale"]),
    ("on_floor", &["is_on_floor"]),
    ("on_wall", &["is_on_wall"]),
    ("on_ceiling", &["is_on_ceiling"]),
    ("y_sort", &["y_sort_enabled"]),
    ("layers", &["collision_layer"]),
    ("mask", &["collision_mask"]),
    ("pressed", &["is_action_pressed", "button_up", "button_down"]),
    ("pointer_entered", &["mouse_entered"]),
    ("pointer_exited", &["mouse_exited"]),
    ("submitted", &["text_submitted"]),
    ("tooltip", &["tooltip_text"]),
    ("placeholder", &["placeholder_text"]),
    ("clip", &["clip_contents"]),
    ("style", &["theme_type_variation"]),
    ("just_pressed", &["is_action_just_pressed"]),
    ("just_released", &["is_action_just_released"]),
    ("strength", &["get_action_strength"]),
    ("axis", &["get_axis"]),
    ("vector", &["get_vector"]),
    ("overlapping", &["get_overlapping_bodies", "get_overlapping_areas"]),
    ("entered", &["body_entered", "area_entered"]),
    ("exited", &["body_exited", "area_exited"]),
    ("finished", &["animation_finished", "timeout"]),
    ("changed", &["value_changed"]),
];

/// Marker names. A list of candidates that contains one is a list of that kind of name.
const TYPE: &str = "Node";
const VARIABLE: &str = "this";
/// This marks both free functions and node methods.
const FUNCTION: &str = "free";
const PROPERTY: &str = "position";

/// Names that need more than a rename: the names, the contexts where the advice applies, and the advice.
const ADVICE: &[(&[&str], &[&str], &str)] = &[
    (
        &["Timer", "create_timer"],
        &[TYPE, VARIABLE, FUNCTION],
        "a timer is no node: write `await seconds`, `this.after(seconds, callback)` or `this.every(seconds, callback)`",
    ),
    (
        &["move_child", "move_to_front", "get_index"],
        &[FUNCTION],
        "a node's place among its siblings is `node.sibling_index`",
    ),
    (
        &["AudioStreamPlayer", "AudioStreamPlayer2D"],
        &[TYPE, VARIABLE],
        "a sound is no node: write `audio.play(file)` or `audio.music(file)`",
    ),
    (
        &["JSON", "ResourceLoader"],
        &[TYPE, VARIABLE],
        "`data(file)` gives a JSON, TOML or CSV file as maps and arrays",
    ),
    (
        &["PathFollow2D"],
        &[TYPE, VARIABLE],
        "a Path gives the places along it: write `path.point_at(distance)`",
    ),
    (&["RayCast2D"], &[TYPE, VARIABLE], "a ray is no node: write `physics.ray(from, to)`"),
    (&["ShapeCast2D"], &[TYPE, VARIABLE], "a cast is no node: write `physics.cast_circle(from, to, radius)`"),
    (
        &["AStarGrid2D", "NavigationAgent2D"],
        &[TYPE, VARIABLE],
        "a TileMap finds paths: write `map.find_path(from, to)`",
    ),
    (
        &["AnimationTree", "Tween"],
        &[TYPE, VARIABLE],
        "animate with an AnimationPlayer, `this.tween(…)` or `this.sequence([…])`",
    ),
    (
        &["ConfigFile", "FileAccess"],
        &[TYPE, VARIABLE],
        "write `save.get(key, fallback)` and `save.set(key, value)`",
    ),
    (&["Engine"], &[VARIABLE], "the speed of time is `time.scale`, and the tick is `time.tick`"),
    (&["Vector2"], &[VARIABLE], "write `vec2(x, y)`, or `from_angle(angle)`"),
    (&["Color"], &[VARIABLE], "write `color(\"#ff0000\")`"),
    (&["PROCESS_MODE_ALWAYS"], &[VARIABLE], "write `this.runs_when_paused = true`"),
    (
        &["is_on_floor"],
        &[FUNCTION],
        "it is a property of a CharacterMover: write `on_floor`, as in `this.on_floor`",
    ),
    (
        &["is_on_wall"],
        &[FUNCTION],
        "it is a property of a CharacterMover: write `on_wall`, as in `this.on_wall`",
    ),
    (
        &["is_on_ceiling"],
        &[FUNCTION],
        "it is a property of a CharacterMover: write `on_ceiling`, as in `this.on_ceiling`",
    ),
    (&["get_floor_normal"], &[FUNCTION], "it is a property of a CharacterMover: write `this.floor_normal`"),
    (&["get_wall_normal"], &[FUNCTION], "it is a property of a CharacterMover: write `this.wall_normal`"),
    (
        &["get_slide_collision", "get_slide_collision_count", "get_last_slide_collision"],
        &[FUNCTION],
        "a CharacterMover has them in an array: write `this.contacts[i]`",
    ),
    (&["get_parent"], &[FUNCTION], "it is a property: write `this.parent`"),
    (
        &["get_children", "get_child", "get_child_count"],
        &[FUNCTION],
        "it is a property: write `this.children`",
    ),
    (&["is_instance_valid", "is_queued_for_deletion"], &[FUNCTION], "it is a property: write `node.alive`"),
    (
        &["add_child"],
        &[FUNCTION],
        "write `this.add(\"Sprite\")` for a type, or `this.instantiate(file)` for a scene",
    ),
    (
        &["load", "preload"],
        &[FUNCTION],
        "write `this.instantiate(file)` for a scene and `import \"util\" as util;` for a script; \
         other files go by their paths",
    ),
    (&["show"], &[FUNCTION], "write `visible = true`, as in `this.visible = true`"),
    (&["hide"], &[FUNCTION], "write `visible = false`, as in `this.visible = false`"),
    (&["queue_redraw"], &[FUNCTION], "drop it: `draw(canvas)` runs in every tick"),
    (&["connect"], &[FUNCTION], "write `node.on(\"died\", callback)`"),
    (&["create_tween", "tween_property"], &[FUNCTION], "write `this.tween(\"tint.a\", to, seconds)`"),
    (
        &["get_tree"],
        &[FUNCTION],
        "its parts are globals: `scene`, `time.paused`, `group(name)`, `change_scene(file)`, `restart_scene()` \
         and `quit()`",
    ),
    (&["get_nodes_in_group", "get_first_node_in_group"], &[FUNCTION], "write `group(name)`"),
    (&["change_scene_to_file"], &[FUNCTION], "write `change_scene(file)`"),
    (&["reload_current_scene"], &[FUNCTION], "write `restart_scene()`"),
    (&["get_global_mouse_position"], &[FUNCTION], "write `input.world_pointer`"),
    (&["get_viewport_rect", "get_viewport"], &[FUNCTION], "the size of the view is `window.size`"),
    (&["wrap", "wrapi", "wrapf"], &[FUNCTION], "write `low + ((x - low) % span + span) % span`"),
    (&["posmod", "fposmod"], &[FUNCTION], "write `(x % n + n) % n`"),
    (&["shuffle"], &["shuffled"], "`shuffled` gives a copy: write `a = shuffled(a)`"),
    (&["process_mode"], &[PROPERTY], "write `runs_when_paused = true`"),
];

/// Hotfoot's equivalents of another engine's name.
pub fn our_names(theirs: &str) -> impl Iterator<Item = &'static str> {
    OTHER_NAMES.iter().filter(move |(_, names)| names.contains(&theirs)).map(|(ours, _)| *ours)
}

/// The advice for `theirs`, in a context where `is_valid` accepts the valid names.
pub(crate) fn advice(theirs: &str, is_valid: impl Fn(&str) -> bool) -> Option<&'static str> {
    let fits = |(names, places, _): &&(&[&str], &[&str], &str)| {
        names.contains(&theirs) && places.iter().any(|name| is_valid(name))
    };
    ADVICE.iter().find(fits).map(|(.., advice)| *advice)
}

/// Whether the name is another engine's. Such a name is assumed not to be one that a script computes.
pub fn is_foreign(name: &str) -> bool {
    our_names(name).next().is_some() || advice(name, |_| true).is_some()
}
