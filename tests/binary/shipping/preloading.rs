//! What an exported game loads before its first frame.

use std::sync::Arc;

use hotfoot_assets::{Image, MemoryFiles};
use hotfoot_game::{Game, Launch};

#[test]
fn preloading_changes_no_state_and_leaves_a_broken_file_to_its_first_use() {
    let files = || {
        let files = Arc::new(MemoryFiles::new([
            ("project.toml", "[game]\nmain_scene = 'assets/main.toml'"),
            ("assets/main.toml", "script = 'scripts/main.rhai'"),
            ("scripts/main.rhai", "fn update(dt) { this.instantiate(\"assets/shot.toml\"); }"),
            ("assets/shot.toml", "type = 'Sprite'\ntexture = 'assets/shot.png'"),
            ("assets/broken.toml", "type = 'Sprit'"),
            ("assets/broken.png", "no image"),
            ("assets/broken.wgsl", "fn fragment("),
            ("assets/plain.wgsl", "fn fragment(pixel: Pixel) -> vec4f { return pixel.color; }"),
        ]));
        files.write("assets/shot.png", Image::new(1, 1, vec![255; 4]).encode_png());
        files
    };
    let start = |files| Game::new(files, Launch { shipped: true, ..Launch::default() }, |_| {});
    let vanishing = files();
    let (mut plain, mut preloaded) = (start(files()), start(vanishing.clone()));
    preloaded.preload(std::time::Duration::MAX);
    assert_eq!(
        preloaded.shaders().map(|shader| shader.path.to_string()).collect::<Vec<_>>(),
        ["assets/plain.wgsl"]
    );

    ["assets/shot.toml", "assets/shot.png"].into_iter().for_each(|path| vanishing.write(path, "gone"));
    for game in [&mut plain, &mut preloaded] {
        game.tick();
        assert!(
            game.problems().is_empty()
                && !game.has_survived_errors()
                && game.find_node("Main/Shot").is_some()
        );
    }
    assert_eq!(plain.state_hash(), preloaded.state_hash());
}
