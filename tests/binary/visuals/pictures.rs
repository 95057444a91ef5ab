//! The scenes under `fixtures/pictures`, which say what they must show. `cross/web/tests` draws them in a browser too.

use hotfoot_assets::{Files, Folder};
use hotfoot_game::Game;
use hotfoot_world::Color;

use super::*;
use crate::support::repository;

/// Of 255. Drivers round and filter a little differently.
const TOLERANCE: u8 = 5;

fn expect_pictures(backends: wgpu::Backends) {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let gpu = Gpu::open(&instance, None).expect("these tests need a GPU or Mesa's software drivers");
    let folder = Folder::open(repository().join("tests/binary/fixtures/pictures")).unwrap();
    let (mut renderer, mut list, mut wrong) = (Renderer::new(&gpu), DrawList::default(), Vec::new());
    for name in ["shapes", "shaders", "lights", "views", "controls", "grid"] {
        let files = MemoryFiles::new(folder.list("").iter().map(|path| (path, folder.read(path).unwrap())));
        let settings =
            folder.source("project.toml").unwrap().text().replace("shapes.toml", &format!("{name}.toml"));
        files.write("project.toml", settings.replace("= false", &format!("= {}", name == "grid")));
        let mut game = Game::new(Arc::new(files), Launch::default(), |_| {});
        (0..40).for_each(|_| game.tick());
        assert!(game.problems().is_empty(), "{:#?}", game.problems());

        let look = game.settings().window;
        let viewport = Viewport::new(look.size, look.size * 2, look.scaling);
        let target = Offscreen::new(&gpu, viewport.window, wgpu::TextureFormat::Rgba8Unorm).unwrap();
        game.draw(viewport.view(), 1.0, &mut list);
        renderer.draw(
            target.texture(),
            RenderFrame {
                list: &list,
                images: game.images(),
                viewport,
                filter: look.filter,
                background: look.background,
            },
        );
        assert_eq!(renderer.take_warnings(), [""; 0]);
        let picture = target.read().unwrap();
        std::fs::write(
            format!("{}/{name}-{}.png", env!("CARGO_TARGET_TMPDIR"), gpu.adapter.get_info().backend),
            picture.encode_png(),
        )
        .unwrap();

        let scene = folder.source(&format!("{name}.toml")).unwrap();
        let probes: Vec<_> = scene.text().lines().filter_map(|line| line.strip_prefix("# expect ")).collect();
        assert!(probes.len() > 4);
        for probe in probes {
            let words: Vec<_> = probe.split(' ').collect();
            let [x, y] = [0, 1].map(|at| (words[at].parse::<f64>().unwrap() * 2.0) as u32);
            let (found, wanted) = (picture.pixel(x, y), words[2].parse::<Color>().unwrap().to_bytes());
            if found.iter().zip(wanted).any(|(found, wanted)| found.abs_diff(wanted) > TOLERANCE) {
                wrong.push(format!("{name}: {probe} is {}", Color::from_bytes(found)));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_feature_shows_on_the_systems_own_api() {
    expect_pictures(wgpu::Backends::PRIMARY);
}

#[cfg(target_os = "linux")]
#[test]
fn every_feature_shows_on_opengl() {
    expect_pictures(wgpu::Backends::GL);
}
