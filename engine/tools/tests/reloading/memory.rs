//! Assets leave memory once nothing uses them, and the game does not notice.

use std::sync::Arc;

use hotfoot_assets::{Image, MemoryFiles};
use hotfoot_game::{Launch, SoundCommand};
use hotfoot_tools::LiveGame;

use crate::rig::{Rig, SCENE, SCRIPT, files};

const MIB: usize = 1 << 20;

/// An Aseprite file of 2048 pixels square with one empty frame: 16 MiB that take no time to decode.
fn large_image() -> Vec<u8> {
    let mut file = vec![0; 144];
    for (at, number) in
        [(0, 144), (4, 0xa5e0), (6, 1), (8, 2048), (10, 2048), (12, 32), (128, 16), (132, 0xf1fa), (136, 100)]
    {
        file[at..at + 2].copy_from_slice(&u16::to_le_bytes(number));
    }
    file
}

/// 5 MiB, and under 2 seconds.
fn large_sound() -> Vec<u8> {
    let format = [3, 0, 2, 0, 0, 0xdc, 5, 0, 0, 0, 0, 0, 16, 0, 64, 0];
    [b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0", &format[..], b"data\xff\xff\xff\xff", &vec![0; 5 * MIB]].concat()
}

fn large_map(version: usize, bytes: usize) -> String {
    let size = format!("width='{version}' height='1' tilewidth='16' tileheight='16'");
    format!("<map orientation='orthogonal' {size}><!--{}--></map>", " ".repeat(bytes))
}

/// Eight scenes with an image each, of which the game shows the next in each tick.
fn levels() -> MemoryFiles {
    let script = "fn update(dt) { if time.tick <= 8 { change_scene(`assets/${time.tick}.toml`); } }";
    let files = files(&[(SCRIPT, script)]);
    for level in 1..=8 {
        let scene = format!("script = '{SCRIPT}'\ntype = 'Sprite'\ntexture = 'assets/{level}.ase'");
        files.write(&format!("assets/{level}.toml"), scene);
        files.write(&format!("assets/{level}.ase"), large_image());
    }
    files
}

#[test]
fn the_images_of_scenes_that_are_left_are_unloaded_in_any_kind_of_game() {
    for launch in [Launch { live: true, ..Launch::default() }, Launch { shipped: true, ..Launch::default() }]
    {
        let mut game = LiveGame::new(Arc::new(levels()), launch, |_| {});
        (0..9).for_each(|_| game.tick());
        assert_eq!((game.asset_bytes(), game.images().bytes_of("assets/1.ase")), (80 * MIB, 0));
        (0..4000).for_each(|_| game.tick());
        assert_eq!((game.asset_bytes(), game.images().bytes_of("assets/8.ase")), (16 * MIB, 16 * MIB));
    }
}

#[test]
fn an_unloaded_image_is_there_after_a_rewind_and_follows_its_file() {
    let mut rig = Rig::start(levels());
    rig.run(1);
    let hash = rig.game.state_hash();
    rig.run(9);
    rig.game.seek(1);
    assert_eq!(rig.game.state_hash(), hash);
    assert_eq!(rig.game.images().get("assets/1.ase").unwrap().size(), [2048; 2]);
    assert_eq!(rig.game.images().bytes_of("assets/2.ase"), 0);
    let red = Image::from_fn(1, 1, |_, _| [255, 0, 0, 255]);
    rig.save("assets/2.ase", red.encode_png());
    rig.game.seek(2);
    assert_eq!(*rig.game.images().get("assets/2.ase").unwrap(), red);
    rig.expect_no_problems();
}

#[test]
fn images_that_a_scene_goes_round_stay_loaded() {
    let files = levels();
    files.write(SCENE, format!("script = '{SCRIPT}'\ntype = 'Sprite'"));
    files.write(SCRIPT, "fn update(dt) { this.texture = `assets/${time.tick % 8 + 1}.ase`; }");
    let (mut rig, mut reloads) = (Rig::start(files), 0);
    for tick in 1..=700 {
        rig.run(1);
        let path = format!("assets/{}.ase", tick % 8 + 1);
        reloads += usize::from(rig.game.images().bytes_of(&path) == 0);
        assert!(rig.game.images().get(&path).is_some());
    }
    assert!((1..=8).contains(&reloads), "{reloads}");
}

#[test]
fn the_history_holds_no_pixels_of_an_image_that_is_replaced() {
    let files = files(&[(SCENE, "type = 'Sprite'\ntexture = 'assets/a.png'")]);
    let png = |shade| Image::from_fn(1, 1, |_, _| [shade; 4]).encode_png();
    files.write("assets/a.png", png(1));
    let mut rig = Rig::start(files);
    rig.run(1);
    let old = Arc::downgrade(&rig.game.images().get("assets/a.png").unwrap());
    rig.save("assets/a.png", png(2));
    rig.run(1);
    assert_eq!((old.strong_count(), rig.game.seekable_range()), (0, 0..=2));
}

#[test]
fn the_history_counts_the_old_versions_of_a_map() {
    let scene = "type = 'TileMap'\nmap = 'assets/a.tmx'";
    let mut rig = Rig::new(&[(SCENE, scene), ("assets/a.tmx", &large_map(1, MIB))]);
    for version in 2..=4 {
        rig.run(1);
        rig.save("assets/a.tmx", large_map(version, MIB));
    }
    rig.expect(1, "");
    assert_eq!(rig.game.history_bytes() / MIB, 3);
}

#[test]
fn a_sound_is_unloaded_and_plays_again() {
    let script = r#"fn update(dt) { if time.tick % 4500 == 1 { audio.play("assets/a.wav"); } }"#;
    let files = files(&[(SCRIPT, script)]);
    files.write("assets/a.wav", large_sound());
    let mut rig = Rig::start(files);
    rig.expect(1, "");
    assert_eq!(rig.game.asset_bytes() / MIB, 5);
    rig.expect(4499, "");
    assert_eq!(rig.game.asset_bytes(), 0);
    rig.expect(1, "");
    let [SoundCommand::Play { playback, .. }] = &rig.game.take_sounds()[..] else { panic!("nothing plays") };
    assert!(playback.sound.reader().unwrap().decode().unwrap().is_some());
}

#[test]
fn a_map_stays_while_the_history_reaches_its_use_and_then_loads_again() {
    let script = r#"fn update(dt) {
        if time.tick == 1 { this.map = (); }
        if time.tick == 9000 { this.map = "assets/a.tmx"; print(this.tile_size.x); }
    }"#;
    let scene = format!("type = 'TileMap'\nmap = 'assets/a.tmx'\nscript = '{SCRIPT}'");
    let mut rig = Rig::new(&[(SCENE, &scene), (SCRIPT, script), ("assets/a.tmx", &large_map(1, 5 * MIB))]);
    rig.expect(5000, "");
    assert_eq!(rig.game.asset_bytes() / MIB, 5);
    rig.expect(3999, "");
    assert_eq!(rig.game.asset_bytes(), 0);
    rig.expect(1, "16.0");
}
