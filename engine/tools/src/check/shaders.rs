//! Checks a scene's `uniforms` against their shaders.

use hotfoot_game::project::Project;
use hotfoot_problem::Problem;
use hotfoot_world::{Blueprint, Shader};

/// `inherited` is the shader of the node's nearest ancestor in the scene that has one.
pub(super) fn in_scene(project: &Project, node: &Blueprint, inherited: Option<&Shader>) -> Vec<Problem> {
    let own = node.setting("shader").and_then(|setting| setting.value.as_text());
    let shader = own.map_or(inherited, |path| project.assets.loaded.get(path));
    let mismatch = shader.zip(node.setting("uniforms")).and_then(|(shader, uniforms)| {
        Some(Problem::error(uniforms.value_place.clone(), shader.check(&uniforms.value).err()?))
    });
    mismatch
        .into_iter()
        .chain(node.children.iter().flat_map(|child| in_scene(project, child, shader)))
        .collect()
}
