//! Where in the scene files each script is used.

use std::rc::Rc;

use hotfoot_world::Blueprint;
use rustc_hash::FxHashMap;

/// A node in a scene file.
pub struct SceneNodeRef {
    pub node: Rc<Blueprint>,
    pub parent: Option<Rc<SceneNodeRef>>,
}

impl SceneNodeRef {
    pub fn root(node: Rc<Blueprint>) -> Rc<Self> {
        Rc::new(Self { node, parent: None })
    }

    pub fn below(self: &Rc<Self>, child: &Rc<Blueprint>) -> Rc<Self> {
        Rc::new(Self { node: child.clone(), parent: Some(self.clone()) })
    }

    /// Adds this node and its descendants to `by_script`.
    fn gather(self: &Rc<Self>, by_script: &mut ByScript) {
        if let Some((script, _)) = self.node.script() {
            by_script.entry(script.clone()).or_default().push(self.clone());
        }
        let may_have_one = |child: &&Rc<Blueprint>| !child.children.is_empty() || child.script().is_some();
        self.node.children.iter().filter(may_have_one).for_each(|child| self.below(child).gather(by_script));
    }
}

type ByScript = FxHashMap<Rc<str>, Vec<Rc<SceneNodeRef>>>;

/// A scene's root, and the scripted nodes found in it.
type SceneAttachments = (Rc<Blueprint>, Rc<ByScript>);

/// Caches which nodes have each script, by scene file, so that a scene is walked once for all its scripts.
#[derive(Clone, Default)]
pub struct Attachments(FxHashMap<Option<Rc<str>>, SceneAttachments>);

impl Attachments {
    /// The nodes in a scene that have the script.
    pub fn of(&mut self, script: &str, root: &Rc<SceneNodeRef>) -> &[Rc<SceneNodeRef>] {
        let file = root.node.file().cloned();
        if self.0.get(&file).is_none_or(|(known, _)| !Rc::ptr_eq(known, &root.node)) {
            let mut by_script = ByScript::default();
            root.gather(&mut by_script);
            self.0.insert(file.clone(), (root.node.clone(), Rc::new(by_script)));
        }
        self.0[&file].1.get(script).map_or(&[], Vec::as_slice)
    }
}
