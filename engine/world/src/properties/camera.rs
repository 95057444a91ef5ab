//! The properties of Camera.

use super::field::{field, other_field};
use crate::{Camera, Property, Rectangle, ValueType, check};

/// The zoom range. Beyond it a screen would show more than any level, or less than a pixel.
const ZOOM_RANGE: [f64; 2] = [0.001, 1000.0];

pub(super) static PROPERTIES: &[Property] = &[
    field!(
        float,
        "zoom",
        "Screen pixels to one world pixel: 2 shows things twice as large.",
        get_mut::<Camera>.pose.zoom,
        |zoom| check::within(zoom, ZOOM_RANGE[0], ZOOM_RANGE[1])
    ),
    field!(
        float,
        "smoothing",
        "How quickly the view catches up with the node, per second: 3 is lazy and 15 is tight. 0 turns it off.",
        get_mut::<Camera>.smoothing,
        check::not_negative
    ),
    Property::other(
        "limits",
        "The part of the world that the view stays inside.",
        ValueType::Optional(&ValueType::Rectangle),
        |tree, id| tree.get::<Camera>(id).limits.into(),
        Some(|tree, id, limits| {
            tree.get_mut::<Camera>(id).limits = Rectangle::from_value(&limits);
            Ok(())
        }),
    ),
    field!(
        bool,
        "follows_rotation",
        "Whether the view turns with the node.",
        get_mut::<Camera>.follows_rotation
    ),
    other_field!(
        color,
        "ambient",
        "The light where no Light reaches. White leaves the world as it is drawn.",
        Camera.ambient
    ),
    Property::other(
        "view",
        "The part of the world that it shows, as of the last tick.",
        ValueType::Rectangle,
        |tree, id| {
            let (low, high) = tree.camera_on_screen(id).0.bounds();
            Rectangle { position: low, size: high - low }.into()
        },
        None,
    )
    .with_derived_default(),
    Property::bool(
        "active",
        "Whether it may show the world. Of several, the one that was last set to true does.",
        |tree, id| tree.get::<Camera>(id).is_active,
        Some(|tree, id, is_active| {
            tree.set_camera_active(id, is_active);
            Ok(())
        }),
    ),
];
