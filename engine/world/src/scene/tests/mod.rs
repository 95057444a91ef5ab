//! The fixture and sample scenes that the scene tests share.

mod fuzz;
mod loading;
mod reloading;

use std::collections::BTreeMap;
use std::rc::Rc;

use hotfoot_problem::{Problem, Source};

use crate::*;

const ROOM: &str = r##"
y_sort = true

[Player]
type = "CharacterMover"
script = "player.rhai"
position = [480, 270]
groups = ["heroes"]
speed = 260

[Player.Sprite]
type = "Sprite"
texture = "hero.png"
tint = "#ff8080"

[Player.Feet]
type = "CollisionShape"
shape = "circle"
radius = 10

[Slime]
scene = "slime.toml"
position = [100, 80]

[Slime.Body.Eye]
z = 3

[Coin]
rotation_degrees = 45
"##;

const SLIME: &str = r#"
type = "CharacterMover"
script = "slime.rhai"
position = [1, 1]
hp = 3

[Body]
type = "Sprite"
texture = "slime.png"

[Body.Eye]
z = 1
scale = [2, 2]
"#;

/// An in-memory project, and a tree that hot reloads when its files change.
#[derive(Clone, Default)]
struct SceneFixture {
    files: BTreeMap<String, String>,
    scenes: SceneCache,
    tree: Tree,
    reads: usize,
}

impl SceneFixture {
    fn new(files: &[(&str, &str)]) -> Self {
        Self {
            files: files.iter().map(|&(path, text)| (path.into(), text.into())).collect(),
            ..Self::default()
        }
    }

    fn playing_room() -> Self {
        let mut project = Self::new(&[("room.toml", ROOM), ("slime.toml", SLIME)]);
        project.spawn("room.toml", project.tree.top());
        project
    }

    fn load(&mut self, path: &str) -> Result<Rc<Blueprint>, Vec<Problem>> {
        self.scenes.load(path, &Source::new("project.toml", "").start(), &self.tree, |path| {
            self.reads += 1;
            let text = self.files.get(path).ok_or_else(|| format!("there is no file `{path}`"))?;
            Ok(Source::new(path, text))
        })
    }

    fn spawn(&mut self, path: &str, parent: NodeId) -> NodeId {
        let blueprint = self.load(path).unwrap();
        spawn(&mut self.tree, parent, &blueprint).unwrap()[0].0
    }

    /// Changes a file and reloads. Every script field reads as 7.
    fn edit_file(&mut self, path: &str, text: &str) -> Vec<SceneEvent> {
        self.files.insert(path.into(), text.into());
        for path in self.scenes.invalidate(path) {
            for problem in self.load(&path).err().unwrap_or_default() {
                let file = problem.place.source().path();
                assert!(self.files.contains_key(file), "{problem}");
                assert!(problem.to_string().contains(&format!("--> {file}:")), "{problem}");
            }
        }
        reload_scenes(&mut self.tree, &self.scenes, |_, _| Some(Value::Int(7)))
    }

    fn node(&self, path: &str) -> NodeId {
        self.tree.find(self.tree.top(), path).unwrap_or_else(|| panic!("no node at {path}"))
    }

    fn get(&self, path: &str, name: &str) -> String {
        let id = self.node(path);
        self.tree.node_type(id).property(name).unwrap().get(&self.tree, id).to_string()
    }

    fn set(&mut self, path: &str, name: &str, value: impl Into<Value>) {
        let id = self.node(path);
        self.tree.node_type(id).property(name).unwrap().set(&mut self.tree, id, value.into()).unwrap();
    }

    fn children(&self, path: &str) -> Vec<&str> {
        self.tree.children(self.node(path)).map(|id| &**self.tree.name(id)).collect()
    }

    /// Every live node in order, with every property.
    fn state(&self) -> Vec<(NodeId, Vec<Value>)> {
        let tree = &self.tree;
        let values = |id| tree.node_type(id).properties().map(|property| property.get(tree, id)).collect();
        tree.walk(tree.top()).map(|id| (id, values(id))).collect()
    }
}
