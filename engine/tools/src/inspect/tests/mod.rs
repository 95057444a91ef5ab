mod reading;
mod writing;

use std::sync::Arc;

use hotfoot_assets::{Files, MemoryFiles};
use hotfoot_game::Launch;
use hotfoot_game::convert::{node_of, to_script};
use hotfoot_game::host::HostAccess;
use hotfoot_problem::Problem;
use hotfoot_world::{NodeId, Value};

use super::{NodeMember, WriteDestination};
use crate::LiveGame;

const SCENE: &str = "main.toml";
const SCRIPT: &str = "main.rhai";

struct InspectFixture {
    files: MemoryFiles,
    game: LiveGame,
}

impl InspectFixture {
    /// Unless the files say otherwise, the scene is one node that runs `SCRIPT`.
    #[track_caller]
    fn new(given: &[(&str, &str)]) -> Self {
        let usual =
            [("project.toml", "[game]\nmain_scene = \"main.toml\""), (SCENE, "script = \"main.rhai\"")];
        Self::start(MemoryFiles::new(usual.iter().chain(given).copied()))
    }

    #[track_caller]
    fn start(files: MemoryFiles) -> Self {
        let game = LiveGame::new(Arc::new(files.clone()), Launch { live: true, ..Launch::default() }, |_| {});
        assert!(!game.problems().iter().any(Problem::is_error), "{:?}", game.problems());
        Self { files, game }
    }

    /// `path` is relative to the scene's root.
    fn node(&self, path: &str) -> NodeId {
        let state = self.game.inspect().vm.state();
        let root = state.scene.as_ref().unwrap().node;
        path.split_terminator('/').fold(root, |id, name| state.tree.child(id, name).expect(name))
    }

    fn member(&self, path: &str, name: &str) -> NodeMember {
        self.game.inspect().members(self.node(path)).into_iter().find(|it| *it.name == *name).expect(name)
    }

    /// Sets a value as a script could, without the checks of a live edit.
    fn set(&self, path: &str, name: &str, value: &Value) {
        let (vm, id) = (self.game.inspect().vm, self.node(path));
        let node_type = vm.state().tree.node_type(id);
        if let Some(property) = node_type.property(name) {
            return property.set(&mut vm.state_mut().tree, id, value.clone()).unwrap();
        }
        let instance = vm.instance(node_of(id)).unwrap();
        instance.set_field(instance.unit().field(name).unwrap(), to_script(value).unwrap());
    }

    /// Returns the file's new text, after checking that a fresh game starts with that value.
    #[track_caller]
    fn write(
        &mut self,
        path: &str,
        name: &str,
        value: Value,
        to: WriteDestination,
    ) -> Result<String, String> {
        self.set(path, name, &value);
        let rewrite = self.game.inspect().write_back(self.node(path), name, to)?;
        let new = rewrite.apply(&self.files.read(rewrite.path())?)?;
        self.files.write(rewrite.path(), &new);
        self.game.reload(None);
        let new = String::from_utf8(new).unwrap();
        assert_eq!(Self::start(self.files.clone()).member(path, name).value, value, "{new}");
        assert_eq!(self.member(path, name).value, value, "{new}");
        Ok(new)
    }
}
