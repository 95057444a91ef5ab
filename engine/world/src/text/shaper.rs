//! Shapes text with one OpenType font.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use glam::vec2;
use harfrust::{Direction, FontRef, GlyphInfo, GlyphPosition, ShapePlan, ShapePlanKey, Shaper, ShaperData};
use harfrust::{ShaperInstance, Tag, UnicodeBuffer, Variation};

use super::glyph::ShapedGlyph;
use super::style::WEIGHT_AXIS;

/// How many weights of a variable font stay ready. A tween goes through hundreds.
const MAX_INSTANCES: usize = 8;

struct FontFile {
    bytes: Cow<'static, [u8]>,
    data: ShaperData,
}

self_cell::self_cell!(
    /// The font at one weight, with its tables parsed.
    struct Instance {
        owner: (Rc<FontFile>, ShaperInstance),
        #[covariant]
        dependent: Shaper,
    }
);

pub(super) struct FontShaper {
    file: Rc<FontFile>,
    scratch: RefCell<Scratch>,
}

#[derive(Default)]
struct Scratch {
    /// By weight, oldest first.
    instances: Vec<(u16, Instance)>,
    /// One for each script and direction that has been shaped.
    plans: Vec<ShapePlan>,
    buffer: Option<UnicodeBuffer>,
}

impl FontShaper {
    pub fn new(bytes: Cow<'static, [u8]>) -> Option<Self> {
        let data = ShaperData::new(&FontRef::from_index(&bytes, 0).ok()?);
        Some(Self { file: Rc::new(FontFile { bytes, data }), scratch: RefCell::default() })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.file.bytes
    }

    fn instance(&self, weight: u16) -> Instance {
        fn font(file: &FontFile) -> FontRef<'_> {
            FontRef::from_index(&file.bytes, 0).expect("`new` has read it")
        }
        let variation = Variation { tag: Tag::from_u32(WEIGHT_AXIS), value: weight.into() };
        let instance = ShaperInstance::from_variations(&font(&self.file), (weight > 0).then_some(variation));
        Instance::new((self.file.clone(), instance), |(file, instance)| {
            file.data.shaper(&font(file)).instance(Some(instance)).build()
        })
    }

    /// The glyphs come in the order of the text. `weight` is 0 unless the font is variable.
    pub fn shape(&self, text: &str, weight: u16, is_rtl: bool) -> Vec<ShapedGlyph> {
        let Scratch { instances, plans, buffer: spare } = &mut *self.scratch.borrow_mut();
        let index = instances.iter().position(|(known, _)| *known == weight).unwrap_or_else(|| {
            instances.drain(..instances.len().saturating_sub(MAX_INSTANCES - 1));
            instances.push((weight, self.instance(weight)));
            instances.len() - 1
        });
        let (shaper, (_, instance)) =
            (instances[index].1.borrow_dependent(), instances[index].1.borrow_owner());
        let mut buffer = spare.take().unwrap_or_default();
        buffer.push_str(text);
        buffer.set_direction(if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        let (script, direction) = (Some(buffer.script()), buffer.direction());
        let key = ShapePlanKey::new(script, direction).instance(Some(instance));
        let index = plans.iter().position(|plan| key.matches(plan)).unwrap_or_else(|| {
            plans.push(ShapePlan::new(shaper, direction, script, None, &[]));
            plans.len() - 1
        });
        let (shaped, em) = (shaper.shape_with_plan(&plans[index], buffer, &[]), shaper.units_per_em() as f32);
        let glyph = |(info, position): (&GlyphInfo, &GlyphPosition)| ShapedGlyph {
            offset: vec2(position.x_offset as f32, -position.y_offset as f32) / em,
            ..ShapedGlyph::new(info.glyph_id as u16, info.cluster, position.x_advance as f32 / em)
        };
        let mut glyphs: Vec<_> =
            shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(glyph).collect();
        if is_rtl {
            glyphs.reverse();
        }
        *spare = Some(shaped.clear());
        glyphs
    }
}
