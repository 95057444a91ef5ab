//! Lights in a pass. Each is a square quad for the light map.

use glam::{DAffine2, DVec2, Vec2, Vec4};

use super::{DrawListBuilder, DrawNode};
use crate::Light;
use crate::draw::primitive::box_corners;
use crate::draw::shadows::{DIRECTIONS, MAX_SHADOWED_LIGHTS, ShadowedLight};
use crate::draw::{Fill, Style};

impl DrawListBuilder<'_, '_> {
    /// Its style's values are its cone's cosine and whether it has shadows, and then its shadow map.
    #[inline(never)]
    pub(super) fn draw_light(&mut self, node: &DrawNode, light: &Light) {
        let to_pixels = node.to_pixels * DAffine2::from_scale(DVec2::splat(light.radius));
        let corners = box_corners(DVec2::ZERO, DVec2::ONE).map(|corner| to_pixels.transform_point2(corner));
        let color = node.tint * light.color.to_vec4();
        let color = (color * color.w * light.energy as f32).with_w(1.0);
        if node.is_on_screen() || color.truncate().max_element() <= 0.0 || self.lights.cull(corners).is_none()
        {
            return;
        }
        let texture =
            light.texture.as_ref().and_then(|path| self.shared.images.look_up(self.tree, node.id, path));
        let fill = texture.map_or(Fill::Solid, |(image, picture)| Fill::Image {
            image,
            from: Vec2::ZERO,
            to: picture.frames.size.as_vec2(),
        });
        let has_shadows = light.has_shadows && self.shared.shadowed.len() < MAX_SHADOWED_LIGHTS;
        let cosine =
            if light.cone_degrees < 360.0 { libm::cos(light.cone_degrees.to_radians() / 2.0) } else { -2.0 };
        let styles = &mut self.shared.styles;
        let values = styles.add_values([Vec4::new(cosine as f32, has_shadows.into(), 0.0, 0.0)]);
        if has_shadows {
            let map = styles.add_values([Vec4::splat(2.0); DIRECTIONS]) as usize;
            self.shared
                .shadowed
                .push(ShadowedLight { to_world: self.view.world_to_pixels().inverse() * to_pixels, map });
        }
        self.lights.style = styles.add(Style { values, ..Style::default() });
        self.lights.add(corners, color, fill, 0);
    }
}
