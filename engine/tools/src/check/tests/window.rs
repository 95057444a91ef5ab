//! Links and cursors.

use hotfoot_problem::Severity::Error;

use super::SETTINGS;
use super::types::expect;

#[test]
fn links_and_cursors_must_exist() {
    let settings = format!("{SETTINGS}[links]\nstore = \"https://example.com\"");
    expect(
        Error,
        &[("project.toml", &settings)],
        &[
            ("fn f() { open_link(\"store\"); open_link(^\"stor\"); }", "`store`?"),
            ("fn f() { open_link(^\"https://example.com\"); }", "[links]"),
            ("fn f() { window.cursor = \"hidden\"; window.cursor = ^\"hiden\"; }", "`hidden`?"),
            ("fn f() { window.cursor = ^\"assets/aim.png\"; }", "no file"),
        ],
    );
}
