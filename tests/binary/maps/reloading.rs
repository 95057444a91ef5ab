use super::*;

const PROBE: &str = "scripts/probe.rhai";

impl Play {
    /// The scene, with a script on its root through which `ask` works.
    pub(super) fn probed(scene: &str) -> Self {
        let files = fixtures();
        files.write(SCENE, format!("script = '{PROBE}'\n{}", files.source(scene).unwrap().text()));
        files.write(PROBE, "");
        Self::new(files)
    }

    /// Runs code for one tick, and gives its value.
    #[track_caller]
    pub(super) fn ask(&mut self, code: &str) -> String {
        self.save(PROBE, &format!("fn update(dt) {{ let level = this.Level; print(`${{ {code} }}`); }}"));
        self.game.tick();
        assert!(!self.game.is_stopped_by_error(), "{}", self.problems());
        self.printed.take()
    }
}

#[test]
fn an_edit_reaches_its_object_and_the_others_keep_their_state() {
    let mut play = Play::probed(SCENE);
    play.ask(
        "level.Boxed.position.x = 7; level.Boxed.health = 1; level.Patrol.health = 2; level.Tiled.free()",
    );
    assert_eq!(play.edit(YARD, "x=\"72\" y=\"24\"", "x=\"72\" y=\"8\""), [YARD]);
    let state = "[level.Boxed.position.x, level.Boxed.health, level.Patrol.position.y, level.Patrol.health]";
    assert_eq!(play.ask(state), "[7.0, 1, 16.0, 2]");
    play.edit(YARD, "value=\"5\"", "value=\"6\"");
    assert_eq!(play.ask(state), "[7.0, 6, 16.0, 2]");

    play.edit(YARD, "<object id=\"5\"", "<object id='6' name='New' type='Slime'/><object id=\"5\"");
    let names = "level.children.map(|child| child.name + child.readied)";
    assert_eq!(play.ask(names), r#"["Boxed1", "Patrol1", "New1"]"#);
    play.edit(YARD, "name=\"Boxed\" type=\"Slime\"", "name=\"Boxed\" type=\"Rock\"");
    assert_eq!(play.ask(names), r#"["Patrol1", "New1"]"#);
    play.edit(YARD, "type=\"Rock\"", "type=\"Slime\"");
    assert_eq!(play.ask(state), "[7.0, 6, 16.0, 2]");
    assert_eq!(play.problems(), "");
}

#[test]
fn tilesets_templates_and_the_objects_scenes_reload() {
    let mut play = Play::probed(SCENE);
    let is_solid = "physics.point(vec2(60, 40)).len()";
    assert_eq!(play.ask(is_solid), "1");
    assert_eq!(play.edit(TILESET, "width=\"16\" height=\"16\"/>", "width=\"8\" height=\"16\"/>"), [TILESET]);
    assert_eq!(play.ask(is_solid), "0");
    assert_eq!(play.game.reload(Some([TILESET.into(), YARD.into()].into())), [""; 0]);

    play.edit("assets/maps/guard.tx", "2.5", "4");
    play.save("assets/scenes/slime.toml", "script = 'scripts/slime.rhai'\nhealth = 8\n[Hat]");
    let state = "[level.Patrol.speed, level.Patrol.health, level.Boxed.health, level.Boxed.Hat.name]";
    assert_eq!(play.ask(state), r#"[4.0, 8, 5, "Hat"]"#);
}

#[test]
fn a_level_file_and_the_choice_of_level_reload() {
    let mut play = Play::probed("assets/scenes/cave.toml");
    play.edit(SCENE, "collision", "level = 'Cellar'\ncollision");
    assert_eq!(play.ask("[level.children.len(), level.tile_at(vec2(20, 36))]"), "[2, 0]");
    play.edit("assets/maps/cave/Cellar.ldtkl", "[0, 1, 0", "[2, 1, 0");
    assert_eq!(play.ask("[level.children.len(), level.tile_at(vec2(20, 36))]"), "[2, 2]");
}

#[test]
fn a_cell_that_a_script_has_set_stays_unless_it_was_edited_too() {
    let mut play = Play::probed(SCENE);
    play.ask("level.set_tile(vec2(0, 0), 8); level.set_tile(vec2(16, 0), 8)");
    play.edit(YARD, "2,2,2,2", "2,3,4,2");
    assert_eq!(play.ask("[0, 16, 32].map(|x| level.tile_at(vec2(x, 0)))"), "[8, 3, 4]");
}

#[test]
fn a_save_that_is_broken_or_does_not_fit_leaves_the_last_good_map() {
    let mut play = Play::probed(SCENE);
    let good = play.files.source(YARD).unwrap().text().replace("2,2,2,2,2,2,2,2", "3,2,2,2,2,2,2,2");
    for (text, cause) in [
        (&good[..good.len() / 2], "not valid XML"),
        ("", "empty"),
        (&good.replace("type=\"int\" value=\"5\"", "value=\"lots\""), "cannot set `health`"),
        (&good.replace("Fence", "Fense"), "did you mean `Fense`?"),
    ] {
        assert_eq!(play.save(YARD, text), [""; 0]);
        play.game.restart_scene();
        assert_eq!(play.ask("[level.tile_at(vec2(0, 0)), level.Boxed.health]"), "[2, 5]");
        play.expect_problem(&[cause]);
    }
    assert_eq!(play.save(YARD, &good), [YARD]);
    assert_eq!((play.ask("level.tile_at(vec2(0, 0))"), play.problems()), ("3".into(), String::new()));
}

#[test]
fn a_game_whose_map_is_broken_at_first_starts_when_it_is_fixed() {
    let files = fixtures();
    let tileset = files.source(TILESET).unwrap();
    files.remove(TILESET);
    let mut play = Play::new(files);
    play.expect_problem(&["yard.tmx:3:", "there is no file `assets/maps/tiles.tsx`"]);
    play.save(TILESET, tileset.text());
    assert!(!play.game.is_stopped_by_error(), "{}", play.problems());
}

#[test]
fn a_tick_that_fails_takes_its_changed_cells_back() {
    let mut play = Play::probed(SCENE);
    play.save(
        PROBE,
        "fn update(dt) { this.Level.set_tile(vec2(8, 8), 0); physics.point(vec2(8, 8)); throw 1; }",
    );
    play.game.tick();
    assert!(play.game.is_stopped_by_error());
    assert_eq!(play.ask("[level.tile_at(vec2(8, 8)), physics.point(vec2(8, 8)).len()]"), "[2, 1]");
}

#[test]
fn a_generated_map_keeps_its_cells_when_its_tileset_or_its_scene_is_edited() {
    let mut play = Play::probed(SCENE);
    play.save(SCENE, &format!("script = '{PROBE}'\n[Level]\ntype = 'TileMap'\ntileset = '{TILESET}'"));
    play.ask("level.set_tile(vec2(-20, 8), 2); level.set_tile(vec2(40, 40), 1)");
    let state = "[level.used_cells().len(), physics.point(vec2(-20, 8)).len(), level.tile_size.x]";
    assert_eq!(play.ask(state), "[2, 1, 16.0]");
    assert_eq!(play.edit(TILESET, "width=\"16\" height=\"16\"/>", "width=\"8\" height=\"16\"/>"), [TILESET]);
    assert_eq!(play.ask(state), "[2, 0, 16.0]");
    play.edit(SCENE, "tileset", "tile_size = [12, 16]\ntileset");
    assert_eq!(play.ask(state), "[2, 1, 12.0]");
    play.edit(SCENE, "tile_size = [12, 16]\n", "");
    assert_eq!(play.ask(state), "[2, 0, 16.0]");
    play.edit(SCENE, TILESET, "assets/art/tiles.png");
    play.expect_problem(&["yard.toml:4:", "needs a `tile_size`"]);
}

#[test]
fn a_world_follows_its_maps_and_the_files_that_match_its_pattern() {
    let mut play = Play::probed(SCENE);
    let pattern =
        r#"{"regexp": "room_(\\d+)_(\\d+)\\.tmx", "multiplierX": 32, "multiplierY": 32, "offsetX": -32}"#;
    play.save("assets/maps/room_0_0.tmx", &tmx("", &layer("", "1,1,1,1")));
    play.save("assets/maps/rooms.world", &format!(r#"{{"type": "world", "patterns": [{pattern}]}}"#));
    play.save(
        SCENE,
        &format!("script = '{PROBE}'\n[Level]\ntype = 'TileMap'\nmap = 'assets/maps/rooms.world'"),
    );
    let state = "[level.bounds[2], level.tile_at(vec2(-8, 8)), level.flow_toward(vec2(24, 8)).direction_at(vec2(-8, 8)).x]";
    assert_eq!(play.ask(state), "[32.0, 1, 0.0]");
    play.ask("level.set_tile(vec2(-8, 8), 3)");
    play.save("assets/maps/room_1_0.tmx", &tmx("", &layer("", "1,1,1,1")));
    assert_eq!(play.ask(state), "[64.0, 3, 1.0]");
    play.edit("assets/maps/room_1_0.tmx", "1,1,1,1", "2,1,2,1");
    assert_eq!(play.ask(state), "[64.0, 3, 0.0]");
}

#[test]
fn a_file_that_a_maps_object_names_can_be_renamed() {
    let (files, slime) = (fixtures(), "assets/scenes/slime.toml");
    let (old, new, motion) = ("assets/hop.toml", "assets/jump.toml", "hop = { rotation = [[0, 0], [1, 1]] }");
    let player = format!("\n[Motion]\ntype = 'AnimationPlayer'\nanimations = '{old}'");
    let scene = files.source(slime).unwrap().text().to_owned() + player.as_str();
    files.write(slime, &scene);
    files.write(old, motion);
    let mut play = Play::new(files);

    play.files.remove(old);
    play.files.write(new, motion);
    play.files.write(slime, scene.replace(old, new));
    let taken = play.game.reload(Some([old, new, slime].map(String::from).into()));
    assert!(taken.contains(&slime.to_owned()), "{taken:?}");
    assert_eq!(play.problems(), "");
}
