//! Property reflection: the tables of each node type's properties, which scene files, scripts, the inspector and the
//! reference all read.

mod animated;
mod animation_player;
mod animations;
mod area;
mod body;
mod camera;
mod common;
mod control_field;
mod controls;
mod dynamic_body;
mod field;
mod focus;
mod joint;
mod look;
mod mover;
mod particles;
mod path;
mod scenery;
mod shape;
mod sprite;
mod text;
mod tile_map;
mod touch;
mod widgets;

use controls::*;
use focus::*;
use text::*;
use widgets::*;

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
            Self::AnimationPlayer => const { &[animation_player::PROPERTIES] },
            Self::Path => const { &[path::PROPERTIES] },
            Self::Camera => const { &[camera::PROPERTIES] },
            Self::Particles => const { &[particles::PROPERTIES] },
            Self::Screen => const { &[SCREEN, FONT, CONTROL] },
            Self::Control => const { &[FONT, PLACE, PADDING, CONTROL] },
            Self::Label => const { &[TEXT, LABEL, FONT, PLACE, PADDING, CONTROL] },
            Self::Panel => const { &[PANEL, MODAL, BOX, TEXTURE, FONT, PLACE, PADDING, CONTROL] },
            Self::Button => {
                const { &[TEXT, TEXT_COLOR, ICON, BUTTON, BOX, TEXTURE, FOCUS, FONT, PLACE, PADDING, CONTROL] }
            }
            Self::Slider => {
                const { &[RANGE, SLIDER, BOX, TEXTURE, TRACK_TEXTURE, ICON, FOCUS, PLACE, CONTROL] }
            }
            Self::Bar => {
                const { &[RANGE, TEXT, TEXT_COLOR, BOX, TEXTURE, TRACK_TEXTURE, FONT, PLACE, PADDING, CONTROL] }
            }
            Self::Row => const { &[ROW, SPACING, FONT, PLACE, PADDING, CONTROL] },
            Self::Column => const { &[COLUMN, SPACING, FONT, PLACE, PADDING, CONTROL] },
            Self::Grid => const { &[GRID, SPACING, FONT, PLACE, PADDING, CONTROL] },
            Self::Image => const { &[IMAGE, TEXTURE, PLACE, PADDING, CONTROL] },
            Self::Scroll => {
                const { &[SCROLL, BOX, TEXTURE, TRACK_TEXTURE, FOCUS, FONT, PLACE, PADDING, CONTROL] }
            }
            Self::Checkbox => {
                const {
                    &[
                        CHECKBOX, TEXT, TEXT_COLOR, ICON, BUTTON, BOX, TEXTURE, FOCUS, FONT, PLACE, PADDING,
                        CONTROL,
                    ]
                }
            }
            Self::Dropdown => {
                const { &[DROPDOWN, TEXT_COLOR, ICON, BUTTON, BOX, TEXTURE, FOCUS, FONT, PLACE, PADDING, CONTROL] }
            }
            Self::Tabs => {
                const {
                    &[
                        TABS,
                        TEXT_COLOR,
                        SPACING,
                        BOX,
                        TEXTURE,
                        TRACK_TEXTURE,
                        FOCUS,
                        FONT,
                        PLACE,
                        PADDING,
                        CONTROL,
                    ]
                }
            }
            Self::TextInput => {
                const { &[TEXT_INPUT, TEXT_COLOR, PANEL, BOX, TEXTURE, FOCUS, FONT, PLACE, PADDING, CONTROL] }
            }
            Self::Viewport => const { &[scenery::VIEWPORT, PLACE, CONTROL] },
            Self::Light => const { &[scenery::LIGHT] },
            Self::Line => const { &[scenery::LINE] },
            Self::Polygon => const { &[scenery::POLYGON] },
            Self::Parallax => const { &[scenery::PARALLAX] },
            Self::TouchStick => {
                const { &[touch::STICK, STICK_COLORS, BOX, TEXTURE, TRACK_TEXTURE, PLACE, CONTROL] }
            }
            Self::TouchButton => {
                const {
                    &[
                        touch::BUTTON,
                        TEXT,
                        TEXT_COLOR,
                        ICON,
                        BUTTON,
                        BOX,
                        TEXTURE,
                        FONT,
                        PLACE,
                        PADDING,
                        CONTROL,
                    ]
                }
            }
        }
    }
}
