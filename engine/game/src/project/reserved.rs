//! Reserved names: the properties that a node's fields and children may not shadow.
//!
//! These lists never grow. A field or child shadows any other property, so adding a property breaks no game.

use hotfoot_problem::Source;
use hotfoot_world::NodeType;
use rustc_hash::FxHashSet;
use std::sync::LazyLock;

use super::lexer::{Token, tokens};

const ON_EVERY_NODE: &str = "alive children global_position groups name parent position rotation \
    rotation_degrees runs_when_paused scale script tint visible y_sort z";

const BY_TYPE: [(NodeType, &str); 18] = [
    (NodeType::Sprite, "flip_x flip_y origin region size texture"),
    (NodeType::CollisionShape, "disabled height one_way points radius shape size"),
    (NodeType::StaticBody, "layers mask"),
    (
        NodeType::CharacterMover,
        "contacts corner_nudge floor_max_degrees floor_normal floor_snap floor_velocity layers mask mode \
         on_ceiling on_floor on_wall step_height velocity wall_normal",
    ),
    (
        NodeType::DynamicBody,
        "angular_velocity bounce damping friction gravity_scale layers lock_rotation mask mass velocity",
    ),
    (NodeType::Area, "layers mask senses_walls"),
    (NodeType::TileMap, "bounds collision layers level map mask objects tile_size"),
    (
        NodeType::AnimatedSprite,
        "animation animations flip_x flip_y frame frame_size origin playing region size speed_scale texture",
    ),
    (NodeType::Camera, "active limits smoothing zoom"),
    (
        NodeType::Particles,
        "area area_shape color damping direction emitting end_color end_size gravity lifetime \
         lifetime_variation local_space particle_count rate size speed speed_variation spin spread \
         spread_degrees texture",
    ),
    (NodeType::Screen, "font font_size size"),
    (
        NodeType::Label,
        "align anchor color expand font font_size line_spacing outline outline_color padding size text \
         vertical_align wrap",
    ),
    (
        NodeType::Panel,
        "anchor blocks_pointer border border_color color corner_radius expand font font_size padding size",
    ),
    (
        NodeType::Button,
        "align anchor border border_color color corner_radius disabled expand focus_color focusable focused \
         font font_size hovered line_spacing outline outline_color padding size text text_color \
         vertical_align wrap",
    ),
    (
        NodeType::Slider,
        "anchor border border_color color corner_radius disabled expand focus_color focusable focused hovered \
         max min size step track_color value",
    ),
    (
        NodeType::Bar,
        "align anchor border border_color color corner_radius expand font font_size line_spacing max min \
         outline outline_color padding size text text_color track_color value vertical_align wrap",
    ),
    (NodeType::Row, "align anchor expand font font_size padding size spacing vertical_align"),
    (NodeType::Column, "align anchor expand font font_size padding size spacing vertical_align"),
];

#[cfg(feature = "test-util")]
thread_local! {
    /// Properties that a test treats as not reserved. The test sets them before it starts its first game.
    pub static ADDED_LATER: std::cell::Cell<&'static [&'static str]> = const { std::cell::Cell::new(&[]) };
}

pub fn names(node_type: NodeType) -> impl Iterator<Item = &'static str> {
    let own = BY_TYPE.iter().filter(move |(known, _)| *known == node_type).map(|(_, names)| *names);
    own.chain([ON_EVERY_NODE]).flat_map(|names| names.split(' '))
}

pub fn is_reserved(node_type: NodeType, name: &str) -> bool {
    #[cfg(feature = "test-util")]
    if ADDED_LATER.get().contains(&name) {
        return false;
    }
    static RESERVED: LazyLock<FxHashSet<(NodeType, &str)>> = LazyLock::new(|| {
        NodeType::ALL.iter().flat_map(|&it| names(it).map(move |name| (it, name))).collect()
    });
    RESERVED.contains(&(node_type, name))
}

/// A bit mask of the node types on which a property of that name may be shadowed.
pub fn hideable_on(name: &str) -> u64 {
    NodeType::ALL.iter().filter(|&&it| !is_reserved(it, name)).fold(0, |bits, &it| bits | 1 << it as u32)
}

/// Whether the script declares that field. It only scans tokens, so that a scene can load before its scripts.
pub(super) fn has_field(script: &Source, name: &str) -> bool {
    let mut depth = 0usize;
    tokens(script.text()).windows(2).any(|pair| {
        match pair[0] {
            Token::Symbol(b'{') => depth += 1,
            Token::Symbol(b'}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && pair == [Token::Word("let"), Token::Word(name)]
    })
}
