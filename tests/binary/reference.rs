use crate::support::repository;

#[test]
fn the_api_reference_is_current() {
    let (file, generated) = (repository().join("docs/api.md"), hotfoot_tools::reference());
    if std::env::var_os("HOTFOOT_UPDATE_DOCS").is_some_and(|value| value == "1") {
        std::fs::write(&file, &generated).unwrap();
    }
    let committed = std::fs::read_to_string(file).unwrap().replace("\r\n", "\n");
    assert!(committed == generated, "docs/api.md is stale: run `HOTFOOT_UPDATE_DOCS=1 cargo test reference`");
}

#[test]
fn defaults_are_given_only_where_one_value_is_true() {
    let reference = hotfoot_tools::reference();
    for row in [
        "| `scale` | vec2 | `[1, 1]` |",
        "| `visible` | bool | `true` |",
        "| `texture` | path or () | none |",
        "| `name` | string |  |",
        "| `origin` | vec2 |  |",
        "| `alive` | bool |  |",
    ] {
        assert!(reference.contains(row), "{row}");
    }
}
