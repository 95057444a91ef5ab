//! Builds rapier's joints from the attached Joint nodes.

use glam::DVec2;
use rapier2d_f64::prelude::{
    GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, Pose, RigidBodyBuilder, RigidBodyHandle,
    RopeJoint, Rotation, SpringJoint,
};

use super::Dynamics;
use crate::physics::joints::{Anchor, JointRecords};
use crate::{Joint, JointKind};

/// How quickly a motor takes up its speed, per second. It is so high that only `motor_force` holds it back.
const MOTOR_GAIN: f64 = 1e9;

fn build(settings: &Joint, mut frames: [Pose; 2]) -> GenericJoint {
    let length = settings.attached_length().unwrap_or(0.0);
    let mut joint = match settings.kind {
        JointKind::Pin => GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES),
        JointKind::Slider => GenericJoint::new(JointAxesMask::LOCKED_PRISMATIC_AXES),
        JointKind::Weld => GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES),
        JointKind::Rope => RopeJoint::new(length).data,
        // To rapier, a spring with no coefficients is a rigid one.
        JointKind::Spring if settings.stiffness + settings.damping == 0.0 => GenericJoint::default(),
        JointKind::Spring => SpringJoint::new(length, settings.stiffness, settings.damping).data,
    };
    if settings.kind.has_free_axis() {
        let axis = if settings.kind == JointKind::Pin { JointAxis::AngX } else { JointAxis::LinX };
        if let Some(limits) = settings.limits {
            // Rapier would turn the frame to the middle of the range with the platform's sine, which is not portable.
            let middle = if axis == JointAxis::AngX { limits.element_sum() / 2.0 } else { 0.0 };
            let half = (limits.y - limits.x) / 2.0;
            frames[0].rotation *= Rotation::new(middle);
            joint.set_limits(axis, if middle == 0.0 { limits.into() } else { [-half, half] });
        }
        if let Some(speed) = settings.motor_speed {
            joint.set_motor_velocity(axis, speed, MOTOR_GAIN).set_motor_max_force(axis, settings.motor_force);
        }
    }
    *joint
        .set_local_frame1(frames[0])
        .set_local_frame2(frames[1])
        .set_contacts_enabled(settings.ends_collide())
}

impl Dynamics {
    pub fn remove_joint(&mut self, handle: ImpulseJointHandle) {
        self.world.remove_impulse_joint(handle);
        self.is_disturbed = true;
    }

    /// An anchor's body in rapier, and its frame on that body. A body that is out of range has none.
    #[inline(always)]
    fn frame_of(&mut self, anchor: Anchor) -> Option<(RigidBodyHandle, Pose)> {
        let Some((_, body)) = anchor.body else {
            let ground =
                *self.ground.get_or_insert_with(|| self.world.insert_body(RigidBodyBuilder::fixed()));
            return Some((ground, Pose::from_parts(anchor.point, anchor.rotation)));
        };
        let proxy = &self.proxies[body as usize];
        Some((proxy.handle?, Pose::from_parts(proxy.scale * anchor.point, anchor.rotation)))
    }

    /// Call it once the bodies' proxies are up to date.
    pub(super) fn sync_joints(&mut self, records: &mut JointRecords) {
        for record in records.values_mut() {
            let Some([a, b]) = record.anchors() else { continue };
            let (Some(a), Some(b)) = (self.frame_of(a), self.frame_of(b)) else { continue };
            let (joints, frames) = (&mut self.world.impulse_joints, [a.1, b.1]);
            // Rapier removes a joint along with either of its bodies.
            let Some((handle, old)) = record.handle.and_then(|handle| Some((handle, joints.get(handle)?)))
            else {
                record.handle = Some(joints.insert(a.0, b.0, build(&record.settings, frames), true));
                (record.is_dirty, self.is_disturbed) = (false, true);
                continue;
            };
            let points: [DVec2; 2] = [old.data.local_anchor1(), old.data.local_anchor2()];
            let is_rescaled = points != frames.map(|frame| frame.translation);
            if (std::mem::take(&mut record.is_dirty) || is_rescaled)
                && let Some(joint) = joints.get_mut(handle, true)
            {
                self.is_disturbed = true;
                let old = std::mem::replace(&mut joint.data, build(&record.settings, frames));
                if old.locked_axes != joint.data.locked_axes {
                    joint.impulses = Default::default();
                }
            }
        }
    }

    /// Rapier keeps its ordering of the joints in scratch memory, which a clone lacks. This makes it start afresh, so
    /// that a restored game plays on as the original did.
    pub(super) fn invalidate_joint_order(&mut self) {
        let first = self.world.impulse_joints.iter().next().map(|(handle, _)| handle);
        first.map(|handle| self.world.impulse_joints.get_mut(handle, false));
    }
}
