//! Preloading: doing before the first frame what would otherwise make a later one stutter. The simulation does not
//! depend on what is loaded, so a time budget can cut it short.

use std::rc::Rc;
use std::time::Duration;

use hotfoot_assets::compile_shader;
use hotfoot_script::Vm;
use hotfoot_world::Shader;
use web_time::Instant;

use super::Game;
use crate::host::HostAccess;
use crate::load;
use crate::project::{FileKind, Project, kind_by_extension};

/// In bytes. A larger asset, such as music, could overrun the budget by itself.
const MAX_ASSET_BYTES: usize = 256 << 10;

/// Returns false if the file has a problem, which is left for its first use to report.
fn load_quietly(project: &mut Project, vm: &Vm, path: &str) -> bool {
    let is_small =
        |project: &Project| project.files.read(path).is_ok_and(|bytes| bytes.len() <= MAX_ASSET_BYTES);
    let known = project.problems().len();
    let loaded = match (project.kind_of(path), kind_by_extension(path)) {
        (Some(kind), _) => load::file(project, vm, path, kind),
        (None, Some(kind)) if is_small(project) => project.asset(kind, path).map(drop),
        _ => return true,
    };
    loaded.is_ok() && project.problems().len() == known
}

impl Game {
    /// For how long a shipped game preloads. The rest is left to its first use.
    pub const PRELOAD_BUDGET: Duration = Duration::from_millis(300);

    /// Loads the project's scenes, then its scripts and its small assets, until the time is up.
    pub fn preload(&mut self, budget: Duration) {
        let (vm, begun) = (&*self.vm, Instant::now());
        let mut paths = vm.project().files.list("");
        paths.sort_by_key(|path| {
            [FileKind::Scene, FileKind::Script].map(|kind| FileKind::of(path) != Some(kind))
        });
        for path in paths.iter().take_while(|_| begun.elapsed() < budget) {
            let before = vm.project().clone();
            if !vm.run(|| load_quietly(&mut vm.project(), vm, path)) {
                *vm.project() = before;
            }
        }
        self.publish();
    }

    /// The project's valid shaders, in use or not. One that is not loaded is read as the iterator reaches it.
    pub fn shaders(&self) -> impl Iterator<Item = Rc<Shader>> + use<> {
        let (files, loaded) = {
            let project = self.vm.project();
            (project.files.clone(), project.assets.loaded.clone())
        };
        let paths = files.list("").into_iter().filter(|path| kind_by_extension(path) == Some(Shader::KIND));
        let read = move |path: &str| Some(Rc::new(compile_shader(&files.source(path).ok()?).ok()?));
        paths.filter_map(move |path| loaded.get_shared(&path).or_else(|| read(&path)))
    }
}
