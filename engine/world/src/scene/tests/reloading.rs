//! Tests of scene hot reload.

use super::*;

fn physics_changes(project: &mut SceneFixture) -> Vec<PhysicsChange> {
    let mut changes = Vec::new();
    project.tree.drain_physics_changes(&mut changes);
    changes
}

/// The player has walked, the coin is collected, and scripts have renamed, added and changed things.
fn played_room() -> SceneFixture {
    let mut project = SceneFixture::playing_room();
    project.set("Room/Player", "position", Value::list([5, 6]));
    project.set("Room/Player", "velocity", Value::list([7, 8]));
    project.set("Room/Player/Sprite", "tint", "#000000");
    project.set("Room/Slime", "position", Value::list([9, 9]));
    project.set("Room/Slime/Body/Eye", "z", 20);
    project.set("Room/Slime", "name", "Bob");
    project.tree.remove(project.node("Room/Coin"));
    let made = project.spawn("slime.toml", project.node("Room/Player"));
    project.tree.set_position(made, glam::dvec2(30.0, 30.0)).unwrap();
    project
}

#[test]
fn only_what_was_edited_changes() {
    let mut project = played_room();
    let before = project.state();
    assert!(project.edit_file("room.toml", &format!("# A comment.\n{ROOM}")).is_empty());
    assert!(project.edit_file("room.toml", "[Player").is_empty());
    assert_eq!(project.state(), before);

    project.tree.begin_tick();
    project
        .edit_file("room.toml", &ROOM.replace("radius = 10", "radius = 4").replace("[100, 80]", "[50, 80]"));
    assert_eq!(project.get("Room/Player/Feet", "radius"), "4.0");
    assert_eq!(project.get("Room/Player", "position"), "[5, 6]");
    assert_eq!(project.tree.interpolated_local(project.node("Room/Bob"), 0.0).position.x, 50.0);
    assert_eq!(project.children("Room"), ["Player", "Bob"]);
}

#[test]
fn an_edit_reaches_every_instance_that_does_not_override_it() {
    let mut project = played_room();
    let edited = SLIME.replace("[1, 1]", "[2, 2]").replace("z = 1", "z = 2\nvisible = false");
    project.edit_file("slime.toml", &edited);
    assert_eq!(project.get("Room/Bob", "position"), "[9, 9]");
    assert_eq!(project.get("Room/Bob/Body/Eye", "z"), "20");
    assert_eq!(project.get("Room/Bob/Body/Eye", "visible"), "false");
    assert_eq!(project.get("Room/Player/Slime", "position"), "[2, 2]");
    assert_eq!(project.get("Room/Player/Slime/Body/Eye", "z"), "2");
}

#[test]
fn a_removed_key_returns_to_its_default_and_comes_back_with_its_live_value() {
    let mut project = played_room();
    let without = ROOM.replace("position = [480, 270]", "").replace("position = [100, 80]", "");
    project.edit_file("room.toml", &without);
    assert_eq!(
        [project.get("Room/Player", "position"), project.get("Room/Bob", "position")],
        ["[0, 0]", "[1, 1]"]
    );
    project.edit_file("room.toml", &ROOM.replace("[480, 270]", "[3, 3]"));
    assert_eq!(
        [project.get("Room/Player", "position"), project.get("Room/Bob", "position")],
        ["[3, 3]", "[9, 9]"]
    );
    project.edit_file("room.toml", ROOM);
    assert_eq!(project.get("Room/Player", "position"), "[480, 270]");
}

#[test]
fn defaults_that_no_value_expresses_return_too() {
    let text = "name = 'Mine'\ntype = 'Sprite'\norigin = [1, 1]\n[B]\ntype = 'StaticBody'\nmask = []";
    let mut project = SceneFixture::new(&[("a.toml", text)]);
    project.spawn("a.toml", project.tree.top());
    project.edit_file("a.toml", "type = 'Sprite'\nregion = [0, 0, 8, 8]\n[B]\ntype = 'StaticBody'");
    assert_eq!(project.get("A", "origin"), "[4, 4]");
    assert_eq!(project.tree.body(project.node("A/B")).unwrap().mask, Layers::ALL);
}

#[test]
fn nodes_appear_and_move_in_file_order() {
    let mut project = SceneFixture::new(&[("a.toml", "[A]\n[C]")]);
    let root = project.spawn("a.toml", project.tree.top());
    project.tree.add(root, NodeType::Sprite).unwrap();
    let events = project.edit_file("a.toml", "[First]\n[A]\n[B]\n[B.Inner]\n[C]");
    assert!(
        matches!(&events[..], [SceneEvent::Added(one), SceneEvent::Added(two)] if one.len() + two.len() == 3)
    );
    assert_eq!(project.children("A"), ["First", "A", "B", "C", "Sprite"]);
    assert!(project.edit_file("a.toml", "[C]\n[A]\n[B]\n[B.Inner]\n[First]").is_empty());
    assert_eq!(project.children("A"), ["C", "A", "B", "First", "Sprite"]);
}

#[test]
fn a_stashed_node_is_out_of_the_game_and_catches_up_when_it_returns() {
    let mut project = played_room();
    let player = project.node("Room/Player");
    physics_changes(&mut project);
    project.edit_file("room.toml", "");
    assert!(project.tree.is_stashed(player) && project.tree.check(player).unwrap_err().contains("`Player`"));
    assert_eq!((project.state().len(), project.tree.group("heroes").count()), (2, 0));
    assert_eq!(physics_changes(&mut project).iter().filter(|change| change.removed).count(), 4);

    project.edit_file("slime.toml", &SLIME.replace("z = 1", "z = 2"));
    let events = project.edit_file("room.toml", ROOM);
    assert!(
        matches!(&events[..], [SceneEvent::Restored(nodes), SceneEvent::Restored(_)] if nodes[0] == player)
    );
    assert_eq!(physics_changes(&mut project).iter().filter(|change| change.added).count(), 4);
    assert!(project.tree.group("heroes").eq([player]));
    assert_eq!(project.get("Room/Player/Slime/Body/Eye", "z"), "2");
    assert_eq!(project.children("Room"), ["Player", "Bob"]);
}

#[test]
fn a_file_written_line_by_line_loses_nothing() {
    for (path, text) in [("room.toml", ROOM), ("slime.toml", SLIME)] {
        let played = played_room();
        let mut gradual = played.clone();
        for (end, _) in text.match_indices('\n') {
            gradual.edit_file(path, &text[..end]);
            let mut project = played.clone();
            project.edit_file(path, &text[..end]);
            project.edit_file(path, text);
            assert_eq!(project.state(), played.state(), "after {:?}", &text[..end]);
        }
        assert_eq!(gradual.state(), played.state());
    }
}

#[test]
fn a_changed_type_replaces_the_node_and_keeps_its_place_and_children() {
    let mut project = played_room();
    let (player, feet) = (project.node("Room/Player"), project.node("Room/Player/Feet"));
    physics_changes(&mut project);
    let events = project.edit_file("room.toml", &ROOM.replace("CharacterMover", "StaticBody"));
    let wall = project.node("Room/Player");
    assert!(
        matches!(events[..], [SceneEvent::Replaced { old, new, restored: false }] if (old, new) == (player, wall))
    );
    assert_eq!((project.tree.node_type(wall), project.tree.parent(feet)), (NodeType::StaticBody, Some(wall)));
    assert_eq!(project.get("Room/Player", "position"), "[5, 6]");
    assert_eq!(project.children("Room"), ["Player", "Bob"]);
    assert!(physics_changes(&mut project).iter().any(|change| change.node == feet && change.added));

    let events = project.edit_file("room.toml", ROOM);
    assert!(matches!(events[..], [SceneEvent::Replaced { new, restored: true, .. }] if new == player));
    assert_eq!(project.get("Room/Player", "velocity"), "[7, 8]");
}

#[test]
fn script_and_tunable_edits_emit_events() {
    let mut project = played_room();
    let events =
        project.edit_file("room.toml", &ROOM.replace("speed = 260", "").replace("player.rhai", "new.rhai"));
    assert!(matches!(
        &events[..],
        [SceneEvent::ScriptChanged { old: Some(old), .. }, SceneEvent::TunableRemoved { name, .. }]
            if &**old == "player.rhai" && &**name == "speed"
    ));
    let events = project.edit_file("room.toml", ROOM);
    assert!(matches!(events[..], [_, SceneEvent::TunableSet { live: Some(Value::Int(7)), .. }]));
    let events = project.edit_file("room.toml", &ROOM.replace("260", "300"));
    assert!(
        matches!(&events[..], [SceneEvent::TunableSet { tunable, live: None, .. }] if tunable.value == 300.into())
    );
}

#[test]
fn a_missing_scene_is_loaded_when_it_appears() {
    let mut project = SceneFixture::playing_room();
    project.edit_file("room.toml", &format!("{ROOM}[Bat]\nscene = 'bat.toml'"));
    assert_eq!(project.children("Room").len(), 3);
    project.edit_file("bat.toml", "z = 4");
    assert_eq!(project.get("Room/Bat", "z"), "4");
}

#[test]
fn the_stash_is_bounded_and_is_freed_with_its_parent() {
    let mut project = SceneFixture::new(&[("a.toml", "")]);
    let root = project.spawn("a.toml", project.tree.top());
    let mut dropped = 0;
    for number in 0..400 {
        let events = project.edit_file("a.toml", &format!("[N{number}]"));
        dropped += events.iter().filter(|event| matches!(event, SceneEvent::Dropped(_))).count();
    }
    assert_eq!((project.tree.node_count(), dropped), (259, 142));
    assert_eq!(project.tree.remove(root).len(), 259);
    assert_eq!(project.tree.node_count(), 0);

    project.spawn("a.toml", project.tree.top());
    let holder = project.node("A/N399");
    (0..100_000).for_each(|_| drop(project.tree.add(holder, NodeType::Node)));
    project.edit_file("a.toml", "");
    assert!(project.tree.is_stashed(holder));
    project.edit_file("a.toml", "z = 1");
    assert_eq!(project.tree.node_count(), 1);
}
