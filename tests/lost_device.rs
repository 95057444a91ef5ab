//! A window whose GPU is destroyed, twice, in mid-play. A window needs the main thread, so this is a program of its own.

#[cfg(target_os = "linux")]
#[path = "binary/support/mod.rs"]
mod support;

fn main() {
    #[cfg(target_os = "linux")]
    on_linux::main();
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::sync::Arc;

    use clap::Parser;
    use hotfoot_assets::{Folder, Image};
    use hotfoot_game::{Game, GameEvent, SoundCommand};
    use hotfoot_player::{PlayOptions, Playthrough, Session, WindowHooks};
    use hotfoot_render::Gpu;
    use winit::event::WindowEvent;
    use winit::window::Window;

    use crate::support::{Project, Screen, count, with_program};

    const CHILD: &str = "HOTFOOT_IS_THE_GAME";

    #[derive(Parser)]
    struct Arguments {
        #[command(flatten)]
        options: PlayOptions,
    }

    /// A game that destroys its device when a key goes down.
    struct Unlucky(Game, Option<Gpu>);

    impl WindowHooks for Unlucky {
        fn window_opened(&mut self, gpu: &Gpu, _: &Arc<Window>) {
            println!("opened");
            self.1 = Some(gpu.clone());
        }

        fn window_closed(&mut self) {
            self.1 = None;
        }

        fn intercept(&mut self, event: &WindowEvent) -> bool {
            if matches!(event, WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed()) {
                self.1.iter().for_each(|gpu| gpu.device.destroy());
            }
            false
        }
    }

    impl Session for Unlucky {
        fn game(&self) -> &Game {
            &self.0
        }

        fn send(&mut self, event: GameEvent) {
            self.0.send(event);
        }

        fn tick(&mut self) {
            self.0.tick();
        }

        fn flush(&mut self) {}

        fn take_sounds(&mut self) -> Vec<SoundCommand> {
            self.0.take_sounds()
        }

        fn report(&mut self) {
            self.0.report();
        }
    }

    pub fn main() {
        if std::env::var_os(CHILD).is_some() {
            let arguments = Arguments::parse();
            let mut playthrough = Playthrough::open(&arguments.options, true).ok().unwrap();
            let game = Game::new(Arc::new(Folder::open(".").unwrap()), playthrough.launch(), |_| {});
            return assert!(playthrough.run(&mut Unlucky(game, None)).is_ok());
        }
        let scene = "type = \"Sprite\"\ntexture = \"a.png\"\nposition = [200, 200]\nscript = \"grow.rhai\"";
        let script = "fn update(dt) { if input.just_pressed(ACTION_UI_ACCEPT) { this.scale.x += 1; } }";
        let (project, screen) =
            (Project::new(&[("assets/main.toml", scene), ("grow.rhai", script)]), Screen::new());
        project.write("a.png", Image::from_fn(10, 10, |_, _| [0, 255, 0, 255]).encode_png());
        let mut command = with_program(&std::env::current_exe().unwrap(), &project.command(&[]));
        command.env(CHILD, "1");
        let mut game = screen.show(command);
        screen.focus(&game);
        for area in [100, 200, 300] {
            game.wait_for("opened");
            screen.wait_for_picture("new device", |picture| count(picture, [0, 255, 0]) == area);
            screen.tap("space");
        }
        game.wait_for_stderr("opening the GPU again");
        println!("a destroyed device comes back, with its textures ... ok");
    }
}
