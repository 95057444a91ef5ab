//! The loop over siblings. Most nodes only pass on their transform, tint and z, or draw a sprite, and it does that inline.

use super::{DrawListBuilder, DrawNode};
use crate::simd::Affine;
use crate::tree::{NodeRef, NodeRefs};
use crate::{NodeData, NodeId};

impl<Id: Copy> DrawNode<Id> {
    #[inline(always)]
    pub(super) fn with_id(&self, id: NodeId) -> DrawNode {
        let Self { to_pixels, tint, z, style, .. } = *self;
        DrawNode { id, to_pixels, tint, z, style }
    }

    /// A child, before its look is applied.
    #[inline(always)]
    pub(super) fn child<'a>(&self, nodes: NodeRefs, child: NodeRef<'a>, alpha: f64) -> DrawNode<NodeRef<'a>> {
        DrawNode {
            id: child,
            to_pixels: nodes.transform_within(child, Affine::pack(&self.to_pixels), alpha).unpack(),
            tint: self.tint * child.tint(),
            z: self.z + i64::from(child.z()),
            style: self.style,
        }
    }
}

impl DrawListBuilder<'_, '_> {
    pub(super) fn mark_special_nodes(&mut self) {
        let special = &mut self.shared.special;
        special.clear();
        for id in self.canvases.keys().chain(&self.view.followed) {
            special.resize(special.len().max(id.index() + 1), false);
            special[id.index()] = true;
        }
    }

    #[inline(always)]
    fn is_plain(&self, node: NodeRef) -> bool {
        node.is_plain() && self.shared.special.get(node.slot()) != Some(&true)
    }

    /// Draws a node and the siblings after it. With `SORTS`, each is a run of the y-sort that is open.
    #[inline(never)]
    pub(super) fn draw_siblings<const SORTS: bool>(&mut self, first: NodeId, parent: &DrawNode) {
        let nodes = self.tree.node_refs();
        let mut next = Some(nodes.get(first));
        while let Some(child) = next {
            match (self.is_plain(child), SORTS) {
                (true, false) => self.draw_plain(nodes, &parent.child(nodes, child, self.alpha)),
                (true, true) => self.draw_run(
                    &parent.child(nodes, child, self.alpha),
                    #[inline(always)]
                    |builder, node| builder.draw_plain(nodes, node),
                ),
                (false, false) => self.draw_any(child.into(), parent),
                (false, true) => self.draw_any_in_sort(child.into(), parent),
            }
            next = nodes.next_sibling(child);
        }
    }

    /// `resolve` is called only for a node that has a sprite.
    #[inline(always)]
    fn draw_own_sprite<'a>(&mut self, node: NodeRef<'a>, resolve: impl FnOnce() -> DrawNode<NodeRef<'a>>) {
        if matches!(node.data(), NodeData::Sprite(_) | NodeData::AnimatedSprite(_)) {
            let resolved = resolve();
            match node.data() {
                NodeData::Sprite(sprite) => self.draw_sprite(&resolved, sprite),
                NodeData::AnimatedSprite(animated) => {
                    self.draw_animated(&resolved.with_id(node.into()), animated)
                }
                _ => {}
            }
        }
    }

    /// A scene is mostly a root with leaves, so those are drawn here, with no recursive call.
    #[inline(always)]
    fn draw_plain(&mut self, nodes: NodeRefs, node: &DrawNode<NodeRef>) {
        self.draw_own_sprite(node.id, || *node);
        let mut next = nodes.first_child(node.id);
        while let Some(child) = next {
            if child.has_children() || !self.is_plain(child) {
                return self.draw_siblings::<false>(child.into(), &node.with_id(node.id.into()));
            }
            let alpha = self.alpha;
            self.draw_own_sprite(
                child,
                #[inline(always)]
                || node.child(nodes, child, alpha),
            );
            next = nodes.next_sibling(child);
        }
    }
}
