use crate::rig::{Rig, SCRIPT};

const WEAPONS: &str = "assets/weapons.toml";

#[test]
fn an_edit_reaches_constants_defaults_and_calls() {
    let mut rig = Rig::new(&[
        (WEAPONS, "sword = 1"),
        (
            SCRIPT,
            r#"const WEAPONS = data("assets/weapons.toml");
            export let damage = WEAPONS.sword;
            let own = data("assets/weapons.toml").sword;
            fn update(dt) { print([WEAPONS.sword, this.damage, this.own, data("assets/weapons.toml").sword]); }"#,
        ),
    ]);
    rig.expect(1, "[1, 1, 1, 1]");
    rig.save(WEAPONS, "sword = 2");
    rig.expect(1, "[2, 2, 2, 2]");
    rig.expect_no_problems();
}

#[test]
fn a_broken_file_leaves_the_last_good_one_in_use() {
    let script = r#"fn update(dt) { print(data("assets/foes.csv")[0].hp); }"#;
    let mut rig = Rig::new(&[("assets/foes.csv", "name,hp\nrat,3\n"), (SCRIPT, script)]);
    rig.expect(1, "3");
    rig.save("assets/foes.csv", "name,hp\nrat,3,4\n");
    rig.expect_problem("assets/foes.csv:2");
    rig.expect(1, "3");
    rig.save("assets/foes.csv", "name;hp\r\nrat;4\r\n");
    rig.expect(1, "4");
    rig.expect_no_problems();
}

#[test]
fn a_list_of_files_follows_its_folder() {
    let script = r#"const CARDS = files("assets/cards").map(|path| data(path));
        fn update(dt) { print(`${CARDS.join("")} ${files("assets/cards").len()}`); }"#;
    let mut rig = Rig::new(&[("assets/cards/b.txt", "b"), (SCRIPT, script)]);
    rig.expect(1, "b 1");
    rig.save("assets/cards/a.txt", "a");
    rig.expect(1, "ab 2");
    rig.save("assets/cards/a.txt", "A");
    rig.expect(1, "Ab 2");
    rig.remove("assets/cards/b.txt");
    rig.expect(1, "A 1");
    rig.expect_no_problems();
}
