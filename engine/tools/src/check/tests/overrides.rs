//! Functions that miss the one of their base that they are meant to replace.

use super::{HERO, assert_clean, assert_warning};

const BASE: (&str, &str) = (
    "scripts/enemy.rhai",
    "fn update(dt) { behave(); } fn behave() { die(); } fn die() {} fn hurt(amount) {} fn phase1() {}",
);
const OTHER: &str = "scripts/other.rhai";

fn heir(functions: &str) -> String {
    format!("extends \"scripts/enemy\";\n{functions}")
}

#[test]
fn an_uncalled_near_miss_of_an_inherited_function_gets_a_warning() {
    for (functions, other, place, right) in [
        ("fn behaev() {}", "", "behaev", "behave()"),
        ("fn behaev() {}", "extends \"scripts/hero\";", "behaev", "behave()"),
        ("fn Behave() {}", "", "Behave", "behave()"),
        ("fn updte(dt) {}", "", "updte", "update(dt)"),
        ("fn die(cause) { base::die(); }", "fn kill(foe) { foe.die(); }", "die", "die()"),
        ("fn hurt() {}", "fn hit(foe) { foe.hurt(1); }", "hurt", "hurt(amount)"),
        ("fn hurt(amount, by) {}", "fn hit(foe) { foe.hurt(max(1, 2)); }", "hurt", "hurt(amount)"),
    ] {
        assert_warning(&[BASE, (HERO, &heir(functions)), (OTHER, other)], place, &format!("`fn {right}`?"));
    }
}

#[test]
fn a_function_that_is_called_or_is_no_near_miss_gets_no_warning() {
    for (functions, other) in [
        ("fn behave() {} fn die() {} fn jump() {} fn phase2() {}", ""),
        ("fn behave() {} fn behaev() {} fn die() {} fn die(cause) {}", ""),
        ("fn behaves() {} fn ready() { behaves(); }", ""),
        ("fn behaves() {}", "fn poke(foe) { foe.behaves(); }"),
        ("fn behaves() {}", "extends \"scripts/hero\"; fn ready() { behaves(); }"),
        ("fn die(cause) {} fn ready() { this.die([1, 2]); }", ""),
        ("fn die(cause) {} fn ready() { this.on(\"burnt\", \"die\"); this.emit(\"burnt\", 1); }", ""),
        ("fn die(cause) {}", "fn kill(foe) { foe.die(|a, b| 1); }"),
        ("fn die(cause) {}", "import \"scripts/hero\" as hero; fn kill() { hero::die(1); }"),
    ] {
        assert_clean(&[BASE, (HERO, &heir(functions)), (OTHER, other)]);
    }
}
