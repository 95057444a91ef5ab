//! Whether an AnimatedSprite of a scene fits its image.

use hotfoot_problem::Problem;
use hotfoot_world::{Blueprint, NodeData, NodeType, Picture};

use crate::project::Project;

pub(super) fn misfits(project: &Project, node: &Blueprint) -> Vec<Problem> {
    let data = (node.node_type == NodeType::AnimatedSprite).then(|| node.data(&project.blank_tree));
    let Some(Ok(NodeData::AnimatedSprite(animated))) = data else { return Vec::new() };
    let picture =
        animated.sprite.texture.as_ref().and_then(|path| project.assets.loaded.get::<Picture>(path));
    let problem = |(name, cause): (&str, String)| {
        let setting = node.properties().find(|(property, _)| property.name == name);
        Problem::error(setting.map_or(&node.place, |(_, setting)| &setting.value_place).clone(), cause)
    };
    picture.into_iter().flat_map(|picture| animated.misfits(picture)).map(problem).collect()
}
