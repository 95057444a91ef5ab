//! Hints for GDScript's syntax in a Rhai script.

use crate::Place;

/// Hints, keyed by how the line starts.
const STATEMENTS: &[(&str, &str)] = &[
    ("@export_range", "write `export let x = tunable(5, 0, 10);`"),
    ("@export", "write `export let speed = 200.0;`"),
    ("export var ", "write `export let speed = 200.0;`"),
    ("@onready", "write `let hp = 3;`: a field's initializer runs just before `ready`"),
    ("func ", "a function is written `fn hurt(amount) { … }`"),
    ("signal ", "drop this: a signal needs no declaration, and is sent with `this.emit(\"died\", 3)`"),
    (
        "extends ",
        "a node's `type` is given in its scene; a script is extended with `extends \"scripts/enemy\";`",
    ),
    ("class_name ", "drop this: others get a script's functions with `import \"util\" as util;`"),
    ("super.", "the function that this one replaces is called as `base::hurt(amount)`"),
    ("super(", "the function that this one replaces is called as `base::hurt(amount)`"),
    ("elif ", "write `else if`"),
    ("} elif ", "write `else if`"),
    ("match ", "write `switch value { 1 => …, _ => … }`"),
    ("# ", "a comment starts with `//`"),
];

/// What to write instead, if the syntax error at that place is GDScript.
pub fn gdscript_at(place: &Place) -> Option<String> {
    let (before, from) = place.source().text().split_at(place.span().start);
    let before = before.rsplit('\n').next().unwrap_or_default();
    let line = place.source().text()[place.span().start - before.len()..].trim_start();
    // The error in a map without its `#` is at the first colon.
    let in_braces = before.rsplit_once('{').filter(|(start, key)| {
        start.trim_end().ends_with(['=', '(', ',', '['])
            && !key.contains([';', '}', '('])
            && from.starts_with(':')
    });
    let hint = if from.starts_with('$') || before.ends_with('$') {
        "a child is written `this.Hud.Score`, or `this.find(\"Hud/Score\")`"
    } else if in_braces.is_some() {
        "a map is written `#{ a: 1 }`"
    } else {
        STATEMENTS.iter().find(|(start, _)| line.starts_with(start))?.1
    };
    Some(hint.to_owned())
}

/// What to write instead, if what follows the unknown name at that place shows it to be GDScript.
pub fn gdscript_after(place: &Place) -> Option<String> {
    let (text, span) = (place.source().text(), place.span());
    let (name, after) = (&text[span.clone()], &text[span.end..]);
    let ours = crate::our_names(name).next().unwrap_or(name);
    if after.starts_with(".connect(") {
        Some(format!("a signal goes by its name: write `node.on(\"{ours}\", callback)`"))
    } else if after.starts_with(".emit(") {
        Some(format!("a signal goes by its name: write `this.emit(\"{name}\", …)`"))
    } else if after.starts_with(".new(") && crate::other_names::advice(name, |_| true).is_none() {
        Some(format!("a node is made with `this.add(\"{ours}\")`"))
    } else {
        None
    }
}
