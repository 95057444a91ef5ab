//! Cameras: choosing the current one, the interpolated view, and finding the node that a camera follows.

use glam::{DAffine2, DVec2};

use super::Timestep;
use crate::view::View;
use crate::{Camera, NodeId, NodeType, Tree, Viewport};

/// A moving camera searches for its follow target in each of its first ticks, as the first may be a teleport.
const EAGER_SEARCHES: u8 = 3;

/// Ticks between later searches. Each one walks the whole tree.
const SEARCH_INTERVAL: u8 = 15;

/// In pixels. Two motions that differ by less count as equal.
const SAME_MOTION: f64 = 1e-6;

impl Tree {
    /// The active camera that was activated last, or else the first active one in tree order. The result is cached.
    pub fn current_camera(&self) -> Option<NodeId> {
        if self.cached_camera.get().0 != self.structure_version() {
            self.cached_camera.set((self.structure_version(), self.find_current_camera()));
        }
        self.cached_camera.get().1
    }

    pub(crate) fn set_camera_active(&mut self, id: NodeId, is_active: bool) {
        let highest =
            self.claims(NodeType::Camera).rfind(|&(_, other)| other != id).map_or(0, |claim| claim.0);
        self.edit_claim(id, |tree| {
            let camera = tree.get_mut::<Camera>(id);
            (camera.is_active, camera.priority) = (is_active, if is_active { highest + 1 } else { 0 });
        });
        self.cached_camera.take();
    }

    fn find_current_camera(&self) -> Option<NodeId> {
        let mut claims = self.claims(NodeType::Camera);
        if let Some((highest, id)) = claims.next_back()
            && claims.next_back().is_none_or(|(next, _)| next < highest)
        {
            return Some(id);
        }
        let priority =
            |id| self.data::<Camera>(id).filter(|camera| camera.is_active).map(|camera| camera.priority);
        let highest = self.listed(NodeType::Camera).filter_map(priority).max()?;
        let is_best = |&id: &NodeId| priority(id) == Some(highest);
        let mut best = self.listed(NodeType::Camera).filter(is_best);
        best.next().filter(|_| best.next().is_none()).or_else(|| self.walk(self.top()).find(is_best))
    }

    /// The view at the end of the tick. The pointer, controls and positional sound all use it.
    pub fn view(&self) -> View {
        self.camera_view(View::new(self.screen_size), 1.0)
    }

    /// `screen` as the current camera sees it, interpolated `alpha` of the way through the last tick.
    pub fn camera_view(&self, screen: View, alpha: f64) -> View {
        self.current_camera().map_or(screen, |id| self.view_through(id, screen, alpha))
    }

    /// The camera that a Viewport names, if there is one.
    pub fn camera_of(&self, viewport: NodeId) -> Option<NodeId> {
        let named = self.named_by(viewport, &self.get::<Viewport>(viewport).camera);
        named.filter(|&id| self.node_type(id) == NodeType::Camera)
    }

    /// A camera's view at the end of the tick, and the transform from its picture to the screen. Its picture is that of the
    /// first shown Viewport that looks through it, or else the screen itself.
    pub fn camera_on_screen(&self, id: NodeId) -> (View, DAffine2) {
        let viewport = self.viewport_of(id);
        let place =
            |viewport| self.global_to_screen(viewport, self.view()) * self.laid_out_transform(viewport);
        (
            self.view_through(id, View::new(self.picture_size(viewport)), 1.0),
            viewport.map_or(DAffine2::IDENTITY, place),
        )
    }

    fn viewport_of(&self, camera: NodeId) -> Option<NodeId> {
        self.listed(NodeType::Viewport).find(|&id| self.camera_of(id) == Some(camera) && self.is_shown(id))
    }

    fn picture_size(&self, viewport: Option<NodeId>) -> DVec2 {
        viewport.map_or(self.screen_size, |viewport| self.layout_rect(viewport).size)
    }

    pub(crate) fn view_through(&self, id: NodeId, screen: View, alpha: f64) -> View {
        let camera @ Camera { pose: now, previous_pose: before, .. } = self.get::<Camera>(id);
        let jumps = self.has_teleported(id);
        let zoom = if jumps { now.zoom } else { now.zoom + (before.zoom - now.zoom) * (1.0 - alpha) };
        let center = match camera.smoothing > 0.0 && !jumps {
            true => now.center + (before.center - now.center) * (1.0 - alpha),
            false => self.interpolated_global(id, alpha).translation,
        };
        let extent = screen.size / zoom;
        let mut origin =
            camera.origin(center, extent) + before.shake_offset.lerp(now.shake_offset, alpha) / zoom;
        let mut right = DVec2::X;
        if camera.follows_rotation {
            right = self.interpolated_global(id, alpha).x_axis.normalize_or(right);
            origin += (extent - right.rotate(extent)) / 2.0;
        }
        // Until anything has moved, assume that it follows its parent, unless that is the scene's root.
        let parent = self.parent(id).filter(|&parent| !camera.has_moved && self.depth(parent) > 1);
        View { origin, zoom, right, ambient: camera.ambient, followed: camera.followed.or(parent), ..screen }
    }

    /// Whether the node or one of its ancestors was added or teleported in this tick.
    pub(super) fn has_teleported(&self, id: NodeId) -> bool {
        self.ancestry(id).any(|id| self.snaps(id))
    }

    /// Stores each camera's state for interpolation. A camera that has teleported, even between ticks, starts
    /// from its new position.
    pub(super) fn begin_camera_tick(&mut self) {
        for id in self.listed(NodeType::Camera).collect::<Vec<_>>() {
            let landing = self.has_teleported(id).then(|| self.global_position(id));
            let camera = self.get_mut::<Camera>(id);
            camera.pose.center = landing.unwrap_or(camera.pose.center);
            camera.previous_pose = camera.pose;
        }
    }

    /// Updates each camera's smoothing, shake and follow target, after all other nodes have moved.
    pub fn advance_cameras(&mut self, step: Timestep) {
        for id in self.listed(NodeType::Camera).collect::<Vec<_>>() {
            let dt = self.time_passed(id, step).unwrap_or(0.0);
            let target = self.global_position(id);
            let moves = |&id: &NodeId| self.previous_local(id).position != self.position(id);
            let (has_moved, mover) = (moves(&id), self.ancestry(id).skip(1).find(moves));
            let is_rig = |&id: &NodeId| self.node_type(id) == NodeType::Node && self.child_count(id) == 1;
            let steered = if has_moved { Some(id) } else { mover.filter(is_rig) };
            let matched = steered.and_then(|steered| self.find_follow_target(id, steered));
            // Drop a target that only matched the camera's motion: it would jitter once it moves differently.
            let is_still_valid =
                |&old: &NodeId| steered.is_none() || self.ancestry(id).any(|above| above == old);
            let followed = matched.or(mover).or(self.get::<Camera>(id).followed.filter(is_still_valid));
            let screen_size = self.picture_size(self.viewport_of(id));
            let camera = self.get_mut::<Camera>(id);
            camera.has_moved |= has_moved;
            camera.followed = followed;
            if steered.is_none() {
                camera.misses = 0;
            }
            camera.advance(target, screen_size, dt);
        }
    }

    /// The nearest node whose motion matches that of `steered`, along each axis on which `steered` has moved.
    fn find_follow_target(&mut self, camera: NodeId, steered: NodeId) -> Option<NodeId> {
        let motion_of = |id| {
            let step = self.position(id) - self.interpolated_position(id, 0.0);
            (step != DVec2::ZERO).then(|| self.parent_transform(id).matrix2 * step)
        };
        let motion = motion_of(steered).filter(|_| self.current_camera() == Some(camera))?;
        let is_same_motion = |other: DVec2| {
            let slack = motion.abs().min(DVec2::splat(SAME_MOTION));
            (motion.cmpeq(DVec2::ZERO) | (other - motion).abs().cmplt(slack)).all()
        };
        let matches_motion = |&id: &NodeId| {
            id != steered
                && motion_of(id).is_some_and(is_same_motion)
                && self.node_type(id) != NodeType::Camera
        };
        let &Camera { followed, misses, .. } = self.get::<Camera>(camera);
        let mut found = followed.filter(|&id| self.alive(id)).filter(matches_motion);
        if found.is_none() && misses <= EAGER_SEARCHES {
            let center = self.global_position(camera);
            let distance = |id| self.global_position(id).distance_squared(center);
            found = self
                .walk(self.top())
                .filter(matches_motion)
                .min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        }
        self.get_mut::<Camera>(camera).misses = match found {
            Some(_) => 0,
            None if misses == EAGER_SEARCHES + SEARCH_INTERVAL => EAGER_SEARCHES,
            None => misses + 1,
        };
        found
    }
}
