use crate::rig::{Rig, SCENE, SCRIPT};

const WALKER: &str = "export let pace = 1; let steps = 0;
    fn ready() { print(`${this.name} is ready`); }
    fn update(dt) { this.steps += 1; this.position.x += this.pace; print([this.steps, this.position.x, this.z]); }";
const ROOM: &str = "[Player]\nscript = \"scripts/main.rhai\"\nposition = [10, 0]\npace = 2\nz = 1\n";

fn room() -> Rig {
    let mut rig = Rig::new(&[(SCENE, ROOM), (SCRIPT, WALKER)]);
    rig.expect(1, "Player is ready, [1, 12.0, 1]");
    rig
}

#[test]
fn a_player_stays_where_it_has_walked_unless_its_position_is_edited() {
    let mut rig = room();
    rig.edit(SCENE, "z = 1", "z = 5");
    rig.expect(1, "[2, 14.0, 5]");
    rig.edit(SCENE, "pace = 2", "pace = 6");
    rig.expect(1, "[3, 20.0, 5]");
    rig.edit(SCENE, "pace = 6", "");
    rig.expect(1, "[4, 21.0, 5]");
    rig.edit(SCENE, "[10, 0]", "[100, 0]");
    rig.expect(1, "[5, 101.0, 5]");
}

#[test]
fn no_beginning_of_a_scene_loses_state() {
    for end in 0..ROOM.len() {
        let cut = &ROOM[..end];
        let mut rig = room();
        rig.save(SCENE, cut);
        rig.save(SCENE, ROOM);
        assert_eq!(rig.run(1), "[2, 14.0, 1]", "after {cut:?}");
        rig.expect_no_problems();
    }
}

#[test]
fn a_node_that_returns_runs_the_code_that_was_saved_meanwhile() {
    let mut rig = room();
    rig.save(SCENE, "");
    rig.expect(5, "");
    rig.edit(
        SCRIPT,
        "fn update(dt) { this.steps += 1",
        "let more = [10]; fn update(dt) { this.steps += this.more[0]",
    );
    rig.save(SCENE, ROOM);
    rig.expect(1, "[11, 14.0, 1]");
}

#[test]
fn a_save_reaches_every_instance_and_a_collected_coin_stays_gone() {
    let mut rig = Rig::new(&[
        (
            SCENE,
            "script = \"scripts/main.rhai\"\n[A]\nscene = \"assets/coin.toml\"\n[B]\nscene = \"assets/coin.toml\"\n",
        ),
        ("assets/coin.toml", "z = 1\n"),
        (
            SCRIPT,
            r#"fn ready() { this.instantiate("assets/coin.toml"); this.children[0].free(); }
               fn update(dt) { for coin in this.children { print([coin.z, coin.children.len()]); } }"#,
        ),
    ]);
    rig.expect(1, "[1, 0], [1, 0]");
    rig.save("assets/coin.toml", "z = 2\n[Glint]\n");
    rig.expect(1, "[2, 1], [2, 1]");
    rig.edit(SCENE, "[B]", "z = 8\n[B]\nz = 9");
    rig.expect(1, "[9, 1], [2, 1]");
}

#[test]
fn an_added_node_is_made_ready_and_then_updates() {
    let mut rig = room();
    rig.save(SCENE, format!("{ROOM}[Friend]\nscript = \"scripts/main.rhai\"\n"));
    rig.expect(1, "Friend is ready, [2, 14.0, 1], [1, 1.0, 0]");
}
