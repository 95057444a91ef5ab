//! Checks the collision shapes in a scene.

use std::rc::Rc;

use hotfoot_game::project::facts::{Fact, file_name};
use hotfoot_game::project::{FileKind, Project};
use hotfoot_problem::Problem;
use hotfoot_world::{Blueprint, NodeType, Tree, shape_fault};
use rustc_hash::FxHashSet;

/// Reports the scene's invalid shapes, unless a script or an outer scene could complete them.
pub(super) fn in_scene(project: &mut Project, scene: &Rc<Blueprint>) -> Vec<Problem> {
    let (mut tree, mut seen, mut problems) = (project.blank_tree.clone(), FxHashSet::default(), Vec::new());
    for parent in scene.nodes() {
        for shape in parent.children.iter().filter(|child| child.node_type == NodeType::CollisionShape) {
            if parent.is_complete()
                && shape.is_complete()
                && seen.insert((parent.node_type, Rc::as_ptr(shape)))
                && let Ok(Some((cause, is_in_body))) = validate_shape(&mut tree, parent, shape)
                && !(is_in_body && may_be_completed(project, scene))
            {
                problems.push(Problem::error(shape.place.clone(), cause));
            }
        }
    }
    problems
}

/// Builds the shape in a scratch tree. Returns its error, and whether its parent is a body.
fn validate_shape(
    tree: &mut Tree,
    parent: &Blueprint,
    shape: &Blueprint,
) -> Result<Option<(String, bool)>, String> {
    let body = tree.add(tree.top(), parent.node_type)?;
    let id = tree.add(body, shape.node_type)?;
    tree.set_name(body, parent.name.clone())?;
    tree.set_name(id, shape.name.clone())?;
    shape
        .properties()
        .try_for_each(|(property, setting)| property.initialize(tree, id, setting.value.clone()))?;
    let fault = shape_fault(tree, id).map(|cause| (cause, tree.body(body).is_some()));
    tree.remove(body);
    Ok(fault)
}

/// Whether a script may set a shape's outline, or an outer scene may override it. That scene gets its own check.
fn may_be_completed(project: &mut Project, scene: &Blueprint) -> bool {
    let naming =
        scene.file().map(|file| project.files_where(Fact::Names, file_name(file))).unwrap_or_default();
    naming.iter().any(|path| FileKind::of(path) == Some(FileKind::Scene))
        || ["points", "shape"].iter().any(|key| !project.files_where(Fact::Key, key).is_empty())
}
