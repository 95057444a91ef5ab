//! Checks during hot reload: a cached result is recomputed when its dependencies change, and no sooner.

use std::rc::Rc;
use std::sync::Arc;

use hotfoot_assets::MemoryFiles;
use hotfoot_game::host::HostAccess;
use hotfoot_game::launch::{Launch, idle_vm};
use hotfoot_game::load;
use hotfoot_game::project::Project;

use super::{HERO, HERO_SCENE, MAIN, SETTINGS, launch, project, shown};
use crate::extensions::TOOLS;
use crate::live_game::LiveGame;

pub(super) fn save(game: &mut LiveGame, files: &MemoryFiles, (path, text): (&str, &str)) -> Vec<String> {
    files.write(path, text);
    game.reload(Some([path.to_owned()].into()))
}

#[test]
fn a_rename_in_two_files_is_accepted_in_either_order() {
    let (scene, settings) = (HERO_SCENE.replace("[Feet]", "[Legs]"), SETTINGS.replace("jump", "hop"));
    let renames = [
        ("Game.score", "Game.total", ("scripts/game.rhai", "let total = 0;")),
        ("this.Feet", "this.Legs", ("assets/hero.toml", &scene)),
        ("scene.Hud.Score", "scene.Hud.Points", (MAIN, "[Hero]\nscene = \"assets/hero.toml\"\n[Hud.Points]")),
        ("input.pressed(\"jump\")", "input.pressed(\"hop\")", ("project.toml", &settings)),
        // The game has not loaded this one.
        ("foe.hurt(1)", "foe.wound(1)", ("scripts/slime.rhai", "fn wound(amount) {}")),
    ];
    for (before, after, other) in renames {
        let [before, after] = [before, after].map(|used| format!("fn touch(foe) {{ {used} }}"));
        for [first, second] in [[(HERO, &*after), other], [other, (HERO, &*after)]] {
            let files = project(&[(HERO, &before)]);
            let mut game = launch(&files);
            assert_eq!(shown(game.problems()), "");
            assert_eq!(save(&mut game, &files, first), [""; 0], "{first:?} is half of an edit");
            assert_eq!(game.problems().len(), 1, "{}", shown(game.problems()));
            assert!(!game.is_stopped_by_error());
            assert_eq!(save(&mut game, &files, second).len(), 2, "{}", shown(game.problems()));
            assert_eq!(shown(game.problems()), "");
        }
    }
}

#[test]
fn what_a_rejected_change_would_fix_is_not_reported() {
    let files = project(&[(HERO, "")]);
    let mut game = launch(&files);
    save(&mut game, &files, ("scripts/chaser.rhai", "fn chase() { scene.Prey.position; sqrt(); }"));
    assert!(shown(game.problems()).contains("`Prey`"), "{}", shown(game.problems()));
    save(&mut game, &files, (MAIN, "[Prey]\nz = \"high\""));
    let report = shown(game.problems());
    assert!(report.contains("`z`") && report.contains("`sqrt`") && !report.contains("`Prey`"), "{report}");
}

#[test]
fn a_new_file_fixes_a_launch_and_its_deletion_is_reported() {
    for (used, path, text) in [
        ("foe.freeze()", "traps/ice.rhai", "fn freeze() {}"),
        ("change_scene(\"levels/two.toml\")", "levels/two.toml", ""),
        ("this.Sprite.texture = \"assets/a.png\"", "assets/a.png", "only its presence is checked"),
    ] {
        let files = project(&[(HERO, &format!("fn touch(foe) {{ {used} }}"))]);
        let mut game = launch(&files);
        assert!(game.is_stopped_by_error());
        save(&mut game, &files, (path, text));
        assert_eq!((shown(game.problems()), game.is_stopped_by_error()), (String::new(), false));
        files.remove(path);
        game.reload(Some([path.to_owned()].into()));
        assert_eq!((game.problems().len(), game.is_stopped_by_error()), (1, false), "{path}");
    }
}

#[test]
fn a_launch_parses_no_script_that_the_game_does_not_use() {
    let script = "fn touch(foe) { foe.hurt(1); this.parent.health; scene.health; foe.items.len(); }";
    let other =
        [("assets/cave.toml", "script = \"scripts/cave.rhai\""), ("scripts/cave.rhai", "let health = 1;")];
    let mut loaded = Project::new(Arc::new(project(&[(HERO, script), other[0], other[1]])), TOOLS);
    loaded.parse_settings();
    let vm = idle_vm(loaded, &Launch::default(), Rc::new(|_| {}));
    assert!(vm.run(|| load::scene(&mut vm.project(), &vm, MAIN)).is_ok());
    let parsed: Vec<_> = vm.project().loaded_scripts().map(|unit| unit.path().to_owned()).collect();
    assert_eq!(parsed, [HERO, "scripts/hud.rhai"]);
}
