//! Sprites and particles in a pass.

use std::rc::Rc;

use glam::{BVec2, DVec2, Vec4};

use super::{DrawListBuilder, DrawNode};
use crate::draw::particles::{MAX_PARTICLES_DRAWN, ParticleBatch};
use crate::draw::sprite::{CachedSprite, SpriteKey, SpriteRect};
use crate::draw::{Fill, Material, Style};
use crate::simd::{Affine, unpack};
use crate::{AnimatedSprite, NodeData, NodeId, Particles, Rectangle, Sprite};

impl DrawListBuilder<'_, '_> {
    #[inline(always)]
    pub(super) fn draw_sprite(&mut self, node: &DrawNode<impl Copy + Into<NodeId>>, sprite: &Rc<Sprite>) {
        self.use_style(node.style);
        let key = SpriteKey::new(sprite, node.style, node.z);
        if !self.quads.add_sprite(key, Affine::pack(&node.to_pixels), node.tint) {
            self.draw_uncached_sprite(&node.with_id(node.id.into()), sprite);
        }
    }

    #[inline(never)]
    fn draw_uncached_sprite(&mut self, node: &DrawNode, sprite: &Rc<Sprite>) {
        self.prefetch_sprites(node.id);
        let Some(texture) = &sprite.texture else { return };
        let Some((image, picture)) = self.shared.images.look_up(self.tree, node.id, texture) else { return };
        let frame = picture.first_frame();
        if sprite.repeats || Rc::strong_count(sprite) == 1 {
            self.draw_frame(node, sprite, image, frame);
        } else if let Some((rect, fill)) = SpriteRect::of(sprite, image, frame) {
            self.use_sprite_style(node.style, sprite);
            let key = SpriteKey::new(sprite, node.style, node.z);
            let material = Material { fill, style: self.quads.style, z: node.z };
            self.quads.sprites.insert(CachedSprite { key, rect, material, index: None });
            self.quads.add_sprite(key, Affine::pack(&node.to_pixels), node.tint);
        }
    }

    /// A sprite that is animated or edited has data of its own, elsewhere in memory. The walk mostly goes up the slots,
    /// and cache misses that are taken together overlap.
    #[inline(always)]
    fn prefetch_sprites(&mut self, id: NodeId) {
        const SLOTS: usize = 64;
        let (block, before) = (id.index() / SLOTS, self.shared.sprite_block);
        self.shared.sprite_block = block;
        if block == before + 1 {
            let read = |it: &Sprite| {
                usize::from(it.repeats) + usize::from(it.region.is_some()) + usize::from(it.texture.is_some())
            };
            let reads = self.tree.data_in_slots(id.index()).take(SLOTS).map(|data| match data {
                NodeData::Sprite(it) => Rc::strong_count(it) + read(it),
                NodeData::AnimatedSprite(it) => it.step as usize + it.animations.len() + read(&it.sprite),
                _ => 0,
            });
            std::hint::black_box(reads.fold(0, usize::wrapping_add));
        }
    }

    #[inline(never)]
    pub(super) fn draw_animated(&mut self, node: &DrawNode, animated: &AnimatedSprite) {
        self.prefetch_sprites(node.id);
        let file = animated.frame_file();
        let Some(texture) = file.or(animated.sprite.texture.as_ref()) else { return };
        let Some((image, picture)) = self.shared.images.look_up(self.tree, node.id, texture) else { return };
        if let Some(frame) =
            if file.is_some() { Some(picture.first_frame()) } else { animated.frame(picture) }
        {
            self.draw_frame(node, &animated.sprite, image, frame);
        }
    }

    #[inline(always)]
    fn draw_frame(&mut self, node: &DrawNode, sprite: &Sprite, image: u32, frame: Rectangle) {
        self.use_sprite_style(node.style, sprite);
        if sprite.repeats
            && let Some(region) = sprite.region
        {
            self.draw_repeated(node, sprite, image, frame, region);
        } else if let Some((rect, fill)) = SpriteRect::of(sprite, image, frame) {
            let [a, b, c] = rect.corners(Affine::pack(&node.to_pixels));
            self.quads.add([unpack(a), unpack(b), unpack(c)], node.tint, fill, node.z);
        }
    }

    #[inline(always)]
    fn use_sprite_style(&mut self, style: u32, sprite: &Sprite) {
        let style = if sprite.normal_map.is_some() { self.with_normal_map(style, sprite) } else { style };
        self.use_style(style);
    }

    #[inline(never)]
    fn with_normal_map(&mut self, style: u32, sprite: &Sprite) -> u32 {
        let normal_map =
            sprite.normal_map.as_ref().and_then(|path| self.shared.images.by_path(self.tree, path));
        let styles = &mut self.shared.styles;
        styles.add(Style { normal_map: normal_map.map(|(image, _)| image), ..styles.all[style as usize] })
    }

    #[inline(never)]
    fn draw_repeated(
        &mut self,
        node: &DrawNode,
        sprite: &Sprite,
        image: u32,
        frame: Rectangle,
        region: Rectangle,
    ) {
        // A region that has scrolled far keeps its precision.
        let (start, size) = (region.position.rem_euclid(frame.size), region.size);
        let [a, b, c, d] = [DVec2::ZERO, size.with_y(0.0), size.with_x(0.0), size];
        let texel =
            |at: DVec2| start + DVec2::select(BVec2::new(sprite.flip_x, sprite.flip_y), size - at, at);
        let origin = sprite.origin.unwrap_or(size / 2.0);
        self.add_mesh(
            node,
            [a, b, c].map(|at| at - origin),
            &[a, b, c, d].map(|at| (texel(at), Vec4::ONE)),
            Some((image, frame)),
        );
    }

    /// A triangle or a parallelogram in the node's space, with texel coordinates and a colour for each corner.
    pub(super) fn add_mesh(
        &mut self,
        node: &DrawNode,
        corners: [DVec2; 3],
        each: &[(DVec2, Vec4)],
        texture: Option<(u32, Rectangle)>,
    ) {
        let corners = corners.map(|corner| node.to_pixels.transform_point2(corner));
        if self.quads.cull(corners).is_some() {
            let values = self.shared.styles.add_values(
                each.iter().flat_map(|&(texel, color)| [texel.as_vec2().extend(0.0).extend(0.0), color]),
            );
            let frame = texture.map_or([0; 4], |(_, it)| {
                [it.position.x, it.position.y, it.size.x, it.size.y].map(|texels| texels as u16)
            });
            let fill = Fill::Mesh {
                image: texture.map(|(image, _)| image),
                frame,
                values,
                is_triangle: each.len() == 3,
            };
            self.quads.add(corners, node.tint, fill, node.z);
        }
    }

    #[inline(never)]
    pub(super) fn draw_particles(&mut self, node: &DrawNode, emitter: &Particles) {
        self.use_style(node.style);
        let (local_to_pixels, world_to_pixels) = (node.to_pixels, self.global_to_pixels(node));
        self.shared.particles += emitter.stored_count();
        let is_within_limit = self.shared.particles <= MAX_PARTICLES_DRAWN;
        let texture =
            emitter.texture.as_ref().map(|path| self.shared.images.look_up(self.tree, node.id, path));
        if is_within_limit && !matches!(texture, Some(None)) {
            ParticleBatch {
                emitter,
                texture: texture.flatten(),
                local_to_pixels,
                world_to_pixels,
                tint: node.tint,
                z: node.z,
            }
            .draw(self.alpha, self.quads);
        }
    }
}
