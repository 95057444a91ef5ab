use hotfoot_problem::Source;

use super::read_data;

/// The value and its warnings, or the errors with their lines.
fn read(path: &str, text: &str) -> String {
    let mut warnings = Vec::new();
    let value = read_data(&Source::new(path, text), &mut warnings).map_err(|errors| warnings.extend(errors));
    let problems = warnings.iter().map(|problem| format!("{}: {}", problem.place.line(), problem.cause));
    value.iter().map(ToString::to_string).chain(problems).collect::<Vec<_>>().join("; ")
}

const WEAPONS: &str = r#"[{ name = "Épée, long", damage = 3, rate = 1.5, rare = true }, { name = "Bow", damage = -12, rate = 2.0, rare = false }]"#;

#[test]
fn a_table_reads_the_same_however_a_spreadsheet_has_saved_it() {
    for text in [
        "name,damage,rate,rare\n\"Épée, long\",3,1.5,true\nBow,-12,2,false\n",
        "\u{feff}name;damage;rate;rare\r\nÉpée, long;3;1,5;TRUE\r\n;;;\r\nBow;-12;2;FALSE\r\n\r\n",
        "sep=;\nname;damage;rate;rare;;\nÉpée, long;3;1.5;True;;\nBow;−12;2;False",
        "\n\t\t\nname\tdamage\trate\trare\nÉpée, long\t 3 \t1.5E0\ttrue\nBow\t-12\t2\tfalse",
        ",name, damage,rate,rare\n,\"Épée, long\",\"3\",\"1.5\",true\n,Bow,-12,+2,false",
    ] {
        assert_eq!(read("a.CSV", text), WEAPONS, "{text}");
    }
}

#[test]
fn a_cell_takes_its_type_from_its_text_and_its_column() {
    let text = "code,word,count\n007,true,\n99999999999999999999,,1\n1e999,nan";
    let rows = [
        r#"{ code = "007", word = "true", count = () }"#,
        r#"{ code = "99999999999999999999", word = "", count = 1 }"#,
        r#"{ code = "1e999", word = "nan", count = () }"#,
    ];
    assert_eq!(read("a.csv", text), format!("[{}]", rows.join(", ")));
    assert_eq!(read("a.csv", "a,b\n"), "[]");
}

#[test]
fn what_could_be_misread_is_named_with_its_line() {
    for (path, text, message) in [
        (
            "a.csv",
            "Weapons,,\nname,damage\nBow,1",
            "2: `damage` is in column 2, which the header gives no name",
        ),
        ("a.csv", "a,b\n1,2\n\n1,2,5", "4: `5` is in column 3"),
        ("a.csv", "a,a\n1,2", "1: two columns have the name `a`"),
        ("a.csv", "a,b\n1,\"x\n2,y\n", "2: a quote in this row is never closed"),
        ("a.csv", "a,b\n1,2\n\"1,234\",2", "3: `1,234` under `a` is read as text"),
        ("a.csv", "a;b\n1,5;2\n1.234;2", "3: `1.234` under `a` is read as text"),
        ("a.csv", "a\n50%", "2: `50%` under `a` is read as text"),
        ("a.json", "{\n\"a\": 1,\n}", "3: this is not JSON: trailing comma"),
        ("a.json", &"[".repeat(100_000), "1: this is not JSON: recursion limit"),
        ("a.toml", "a = 1\nb = 99999999999999999999", "2: 99999999999999999999 is too large"),
    ] {
        assert!(read(path, text).contains(message), "{}", read(path, text));
    }
}

#[test]
fn json_toml_and_other_text_are_read_by_their_extensions() {
    assert_eq!(read("a.json", r#"{"a": [1, 2.0, null], "b": "x"}"#), r#"{ a = [1, 2.0, ()], b = "x" }"#);
    assert_eq!(read("a.toml", "[[a]]\nday = 2027-01-04"), r#"{ a = [{ day = "2027-01-04" }] }"#);
    assert_eq!(read("a.txt", "\u{feff}a\r\nb"), r#""a\nb""#);
}
