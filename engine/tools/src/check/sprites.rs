//! Checks a sprite's region and animations against its image.

use glam::DVec2;
use hotfoot_game::project::Project;
use hotfoot_problem::Problem;
use hotfoot_world::{Blueprint, NodeData, NodeType, Rectangle, SpriteSheet};

pub(super) fn check_sprite(project: &Project, node: &Blueprint) -> Vec<Problem> {
    let is_sprite =
        matches!(node.node_type, NodeType::Sprite | NodeType::AnimatedSprite) && node.is_complete();
    let data = is_sprite.then(|| node.data(&project.blank_tree));
    let (sprite, animated) = match &data {
        Some(Ok(NodeData::Sprite(sprite))) => (&**sprite, None),
        Some(Ok(NodeData::AnimatedSprite(animated))) => (&animated.sprite, Some(animated)),
        _ => return Vec::new(),
    };
    let Some(picture) =
        sprite.texture.as_ref().and_then(|path| project.assets.loaded.get::<SpriteSheet>(path))
    else {
        return Vec::new();
    };

    let place = |name| node.setting(name).map_or(&node.place, |setting| &setting.value_place).clone();
    let misfits = animated.into_iter().flat_map(|animated| animated.mismatches(picture));
    let mut problems: Vec<_> = misfits.map(|(name, cause)| Problem::error(place(name), cause)).collect();

    let frame_size = node.setting("frame_size").and_then(|setting| setting.value.as_vector());
    let what = if frame_size.is_some() || picture.frames.count > 1 { "frame" } else { "image" };
    let outside = sprite
        .region
        .filter(|_| !sprite.repeats)
        .and_then(|region| outside(region, frame_size.unwrap_or(picture.frames.size), what));
    // This is only a warning: the sprite still draws, and a script may give it a larger image.
    problems.extend(outside.map(|(cause, help)| Problem::warning(place("region"), cause).with_help(help)));
    problems
}

/// The message and the help, if the region is not within an image of that size.
fn outside(region: Rectangle, size: DVec2, what: &str) -> Option<(String, String)> {
    let (start, end) = (region.position, region.position + region.size);
    let (low, high) = (start.clamp(DVec2::ZERO, size), end.clamp(DVec2::ZERO, size));
    let (inside, whole) = (high - low, format!("the {what}, which is {} x {}", size.x, size.y));
    let form =
        "a region is [x, y, width, height] in pixels, and repeats the picture only with `repeat = true`";
    if (low, high) == (start, end) {
        None
    } else if inside.min_element() > 0.0 {
        let help = format!("{form}; the part inside is [{}, {}, {}, {}]", low.x, low.y, inside.x, inside.y);
        Some((format!("`region` reaches past {whole}, so that part is blank"), help))
    } else {
        Some((format!("`region` lies outside {whole}, so nothing is drawn"), form.into()))
    }
}
