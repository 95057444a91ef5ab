//! Reads from rapier the contacts of the bodies whose `collided` is listened to.

use rapier2d_f64::prelude::{Contact as ContactPoint, ContactManifold};

use super::Dynamics;
use crate::Contact;
use crate::physics::hooks::body_of;
use crate::physics::touches::{Closeness, TOUCH_GAP, Touch, Touches};

/// The points of a manifold that took part in the last step. The others have stale impulses.
pub(super) fn solved_points(manifold: &ContactManifold) -> impl Iterator<Item = &ContactPoint> {
    let indices = manifold.data.solver_contacts.iter().map(|contact| contact.contact_indices()[0]);
    indices.filter_map(|index| manifold.points.get(index as usize))
}

impl Dynamics {
    /// `is_first` is for the contacts from before a script listened, which are not signalled.
    pub(super) fn find_touches(&self, body: u32, is_first: bool, touches: &mut Touches) {
        let (world, proxy) = (&self.world, &self.proxies[body as usize]);
        let Some((own_node, handle)) = proxy.node.zip(proxy.handle) else { return };
        for &shape in world.bodies[handle].colliders() {
            for pair in world.contact_pairs_with(shape) {
                let side = usize::from(pair.collider1 == shape);
                let Some(other) = world.colliders.get([pair.collider1, pair.collider2][side]) else {
                    continue;
                };
                let Some(node) = self.proxies[body_of(other) as usize].node else { continue };
                for manifold in pair.manifolds() {
                    let normal = manifold.data.normal * [1.0, -1.0][side] + 0.0;
                    for found in solved_points(manifold) {
                        let impulse = found.data.impulse.max(0.0);
                        let closeness = match impulse > 0.0 || found.dist < 0.0 {
                            true if is_first => Closeness::Old,
                            true => Closeness::Pressed,
                            false if found.dist < TOUCH_GAP => Closeness::Near,
                            false => continue,
                        };
                        let point = other.position() * [found.local_p1, found.local_p2][side];
                        let contact = Contact { node, point, normal };
                        touches.add(Touch { body: own_node, contact, impulse }, closeness);
                    }
                }
            }
        }
    }
}
