//! Property reflection: the tables of each node type's properties, which scene files, scripts, the inspector and the
//! reference all read.

mod animated;
mod animations;
mod area;
mod body;
mod camera;
mod common;
mod control_field;
mod controls;
mod dynamic_body;
mod field;
mod joint;
mod look;
mod mover;
mod particles;
mod scenery;
mod shape;
mod sprite;
mod text;
mod tile_map;
mod touch;

use controls::*;
use text::*;

use crate::{NodeType, Property};

impl NodeType {
    /// The properties common to all nodes, then this type's own.
    pub fn properties(self) -> impl Iterator<Item = &'static Property> {
        common::PROPERTIES.iter().chain(look::PROPERTIES).chain(self.own_properties())
    }

    /// The properties that a plain `Node` lacks.
    pub fn own_properties(self) -> impl Iterator<Item = &'static Property> {
        self.property_sets().iter().copied().flatten()
    }

    pub fn property(self, name: &str) -> Option<&'static Property> {
        self.properties().find(|property| property.name == name)
    }

    /// This type's own properties, grouped in sets that several types can share.
    fn property_sets(self) -> &'static [&'static [Property]] {
        match self {
            Self::Node => &[],
            Self::Sprite => const { &[sprite::PROPERTIES] },
            Self::CollisionShape => const { &[shape::PROPERTIES] },
            Self::StaticBody => const { &[body::PROPERTIES] },
            Self::CharacterMover => const { &[body::PROPERTIES, mover::PROPERTIES, mover::LAST_MOVE] },
            Self::DynamicBody => const { &[body::PROPERTIES, dynamic_body::PROPERTIES] },
            Self::Joint => const { &[joint::PROPERTIES] },
            Self::Area => const { &[body::PROPERTIES, area::PROPERTIES] },
            Self::TileMap => const { &[body::PROPERTIES, tile_map::PROPERTIES] },
            Self::AnimatedSprite => const { &[sprite::PROPERTIES, animated::PROPERTIES] },
            Self::Camera => const { &[camera::PROPERTIES] },
            Self::Particles => const { &[particles::PROPERTIES] },
            Self::Screen => const { &[SCREEN, FONT] },
            Self::Label => const { &[TEXT, LABEL, FONT, PLACE, PADDING] },
            Self::Panel => const { &[PANEL, BOX, FONT, PLACE, PADDING] },
            Self::Button => const { &[TEXT, TEXT_COLOR, BUTTON, BOX, FOCUS, FONT, PLACE, PADDING] },
            Self::Slider => const { &[RANGE, SLIDER, BOX, FOCUS, PLACE] },
            Self::Bar => const { &[RANGE, TEXT, TEXT_COLOR, BOX, FONT, PLACE, PADDING] },
            Self::Row => const { &[ROW, SPACING, FONT, PLACE, PADDING] },
            Self::Column => const { &[COLUMN, SPACING, FONT, PLACE, PADDING] },
            Self::Viewport => const { &[scenery::VIEWPORT, PLACE] },
            Self::Light => const { &[scenery::LIGHT] },
            Self::Line => const { &[scenery::LINE] },
            Self::Polygon => const { &[scenery::POLYGON] },
            Self::Parallax => const { &[scenery::PARALLAX] },
            Self::TouchStick => const { &[touch::STICK, STICK_COLORS, BOX, PLACE] },
            Self::TouchButton => {
                const { &[touch::BUTTON, TEXT, TEXT_COLOR, BUTTON, BOX, FONT, PLACE, PADDING] }
            }
        }
    }
}
