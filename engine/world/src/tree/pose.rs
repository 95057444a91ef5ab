//! Local transforms, and interpolation between two of them.

use std::f64::consts::TAU;

use glam::{DAffine2, DMat2, DVec2};

use crate::simd::{pack, unpack};

/// A node's local transform, as it was assigned.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Transform {
    pub position: DVec2,
    pub rotation: f64,
    pub scale: DVec2,
}

crate::impl_hash!(Transform { ; floats: position, rotation, scale });

/// A [`Transform`] without its position.
#[derive(Clone, Copy)]
pub(super) struct RotationScale {
    pub rotation: f64,
    pub scale: DVec2,
}

impl RotationScale {
    #[inline]
    pub fn at(self, position: DVec2) -> Transform {
        Transform { position, rotation: self.rotation, scale: self.scale }
    }
}

/// A node's rotation and scale. Most nodes never change theirs, so they share their prototype's.
#[derive(Clone)]
pub(super) struct Orientation {
    pub pose: RotationScale,
    /// The cosine and sine of the rotation.
    pub cos_sin: DVec2,
    /// The pose that interpolation starts from.
    pub previous_pose: RotationScale,
}

impl Orientation {
    pub fn at_rest(pose: RotationScale) -> Self {
        Self { pose, cos_sin: cos_sin(pose.rotation), previous_pose: pose }
    }

    #[inline]
    pub fn matrix(&self) -> DMat2 {
        self.pose.at(DVec2::ZERO).to_affine_with(self.cos_sin).matrix2
    }
}

impl Transform {
    pub const IDENTITY: Self = Self { position: DVec2::ZERO, rotation: 0.0, scale: DVec2::ONE };

    #[inline]
    pub fn to_affine(self) -> DAffine2 {
        self.to_affine_with(cos_sin(self.rotation))
    }

    #[inline]
    pub(super) fn to_affine_with(self, turn: DVec2) -> DAffine2 {
        DAffine2::from_cols(turn * self.scale.x, turn.perp() * self.scale.y, self.position)
    }

    #[inline]
    pub(super) fn pose(self) -> RotationScale {
        RotationScale { rotation: self.rotation, scale: self.scale }
    }

    /// Interpolates, rotating by the shortest arc. A scale that changes sign is a flip, so it snaps.
    #[inline]
    pub(super) fn interpolate(self, to: Self, alpha: f64) -> Self {
        let rest = 1.0 - alpha;
        let scale = |from: f64, to: f64| if from * to < 0.0 { to } else { to + (from - to) * rest };
        let turned = self.rotation - to.rotation;
        Self {
            position: lerp(self.position, to.position, alpha),
            rotation: to.rotation
                + if turned.abs() < TAU / 2.0 { turned } else { libm::remainder(turned, TAU) } * rest,
            scale: DVec2::new(scale(self.scale.x, to.scale.x), scale(self.scale.y, to.scale.y)),
        }
    }
}

/// Linear interpolation that gives exactly `to` where `alpha` is 1.
#[inline(always)]
pub(super) fn lerp(from: DVec2, to: DVec2, alpha: f64) -> DVec2 {
    unpack(pack(to) + (pack(from) - pack(to)) * (1.0 - alpha))
}

#[inline]
pub(super) fn cos_sin(rotation: f64) -> DVec2 {
    if rotation == 0.0 {
        return DVec2::X;
    }
    let (sin, cos) = libm::sincos(rotation);
    DVec2::new(cos, sin)
}
