//! The properties of Particles.

use std::f64::consts::PI;

use super::animated::frame_size;
use super::common::degrees;
use super::field::{field, other_field};
use crate::{Particles, Property, SpriteSheet, ValueType, check};

/// In particles a second. It is enough to replace all of an emitter's particles every few ticks.
const MAX_RATE: f64 = 100_000.0;
/// In seconds.
const MAX_PREPROCESS: f64 = 600.0;
const AREA_SHAPES: &[&str] = &["rectangle", "ellipse"];

fn fraction(value: f64) -> Result<f64, String> {
    check::within(value, 0.0, 1.0)
}

fn rate(value: f64) -> Result<f64, String> {
    check::within(value, 0.0, MAX_RATE)
}

fn half_turn(value: f64) -> Result<f64, String> {
    check::within(value, 0.0, PI)
}

pub(super) static PROPERTIES: &[Property] = &[
    Property::bool(
        "emitting",
        "Whether it sends out particles at its `rate`. Bursts work either way.",
        |tree, id| tree.get::<Particles>(id).is_emitting,
        Some(|tree, id, is_emitting| {
            let emitter = tree.get_mut::<Particles>(id);
            emitter.is_emitting = is_emitting;
            emitter.is_trailing &= is_emitting;
            Ok(())
        }),
    ),
    field!(float, "rate", "Particles a second.", get_mut::<Particles>.rate, rate),
    field!(
        float,
        "preprocess",
        "It starts as if it had been emitting for this many seconds, up to 600.",
        get_mut::<Particles>.preprocess,
        |seconds| check::within(seconds, 0.0, MAX_PREPROCESS)
    ),
    field!(
        float,
        "lifetime",
        "How long a particle lasts, in seconds.",
        get_mut::<Particles>.settings.lifetime,
        check::positive
    ),
    field!(
        float,
        "lifetime_variation",
        "The largest share of `lifetime` that a particle may lack, from 0 to 1.",
        get_mut::<Particles>.settings.lifetime_variation,
        fraction
    ),
    field!(
        float,
        "speed",
        "A particle's speed at birth, in pixels per second.",
        get_mut::<Particles>.settings.speed,
        check::finite
    ),
    field!(
        float,
        "speed_variation",
        "The largest share of `speed` that a particle may lack, from 0 to 1.",
        get_mut::<Particles>.settings.speed_variation,
        fraction
    ),
    field!(
        vector,
        "direction",
        "Which way particles leave, in the node's own space. Its length does not matter.",
        get_mut::<Particles>.settings.direction,
        check::finite_vector
    ),
    field!(
        float,
        "spread",
        "How far to either side of `direction` they may leave, in radians. `PI` is all round.",
        get_mut::<Particles>.settings.spread,
        half_turn
    ),
    Property::float(
        "spread_degrees",
        "`spread`, in degrees.",
        |tree, id| degrees(tree.get::<Particles>(id).settings.spread),
        Some(|tree, id, degrees| {
            tree.get_mut::<Particles>(id).settings.spread = check::within(degrees, 0.0, 180.0)?.to_radians();
            Ok(())
        }),
    )
    .viewing("spread"),
    field!(
        vector,
        "gravity",
        "What pulls its particles, in pixels per second squared.",
        get_mut::<Particles>.settings.gravity,
        check::finite_vector
    ),
    field!(
        float,
        "damping",
        "How quickly its particles lose speed, per second.",
        get_mut::<Particles>.settings.damping,
        check::not_negative
    ),
    field!(
        float,
        "spin",
        "The fastest that a particle turns, either way, in radians per second.",
        get_mut::<Particles>.settings.spin,
        check::finite
    ),
    field!(
        vector,
        "area",
        "The size of the area round the node in which particles are born.",
        get_mut::<Particles>.settings.area,
        check::finite_vector
    ),
    Property::other(
        "area_shape",
        "The shape of that area.",
        ValueType::Choice(AREA_SHAPES),
        |tree, id| AREA_SHAPES[usize::from(tree.get::<Particles>(id).settings.is_round)].into(),
        Some(|tree, id, shape| {
            tree.get_mut::<Particles>(id).settings.is_round = check::choice(&shape, AREA_SHAPES)? == 1;
            Ok(())
        }),
    ),
    field!(
        bool,
        "local_space",
        "Whether particles move and turn with the node. Otherwise it leaves them behind.",
        get_mut::<Particles>.settings.is_local
    ),
    Property::other(
        "texture",
        "The image of a particle. With none, it is a square.",
        ValueType::Optional(&ValueType::Path),
        |tree, id| tree.get::<Particles>(id).texture.clone().into(),
        Some(|tree, id, path| {
            tree.get_mut::<Particles>(id).texture = path.as_text().cloned();
            Ok(())
        }),
    )
    .loading(SpriteSheet::KIND),
    Property::float(
        "size",
        "A particle's width at birth, in pixels. Until set, that of the texture, or 4.",
        |tree, id| tree.get::<Particles>(id).sizes(tree.sprite_sheet(id))[0],
        Some(|tree, id, size| {
            check::not_negative(size).map(|size| tree.get_mut::<Particles>(id).size = Some(size))
        }),
    )
    .with_derived_default()
    .with_reset(|tree, id| tree.get_mut::<Particles>(id).size = None),
    Property::float(
        "end_size",
        "The width that it reaches at its death. Until set, `size`.",
        |tree, id| tree.get::<Particles>(id).sizes(tree.sprite_sheet(id))[1],
        Some(|tree, id, size| {
            check::not_negative(size).map(|size| tree.get_mut::<Particles>(id).end_size = Some(size))
        }),
    )
    .with_derived_default()
    .with_reset(|tree, id| tree.get_mut::<Particles>(id).end_size = None),
    other_field!(color, "color", "A particle's colour at birth.", Particles.color),
    Property::other(
        "end_color",
        "The colour that it reaches at its death. Until set, `color`.",
        ValueType::Color,
        |tree, id| tree.get::<Particles>(id).colors()[1].into(),
        Some(|tree, id, color| {
            tree.get_mut::<Particles>(id).end_color = color.as_color();
            Ok(())
        }),
    )
    .with_derived_default()
    .with_reset(|tree, id| tree.get_mut::<Particles>(id).end_color = None),
    other_field!(
        sizes,
        "sizes",
        "Factors of a particle's size, spread evenly over its life.",
        Particles.size_ramp
    ),
    other_field!(
        colors,
        "colors",
        "A gradient over a particle's life, which multiplies its colour.",
        Particles.color_ramp
    ),
    other_field!(
        "frame_size",
        "Cuts the texture into frames of this size.",
        Particles.frame_size,
        ValueType::Optional(&ValueType::Vector),
        |size| size.into(),
        |size| frame_size(&size)?
    ),
    field!(
        bool,
        "animated",
        "Whether a particle goes through all the frames in its life. Otherwise it shows the first.",
        get_mut::<Particles>.is_animated
    ),
    Property::int(
        "particle_count",
        "How many of its particles are alive.",
        |tree, id| tree.get::<Particles>(id).count() as i64,
        None,
    ),
];
