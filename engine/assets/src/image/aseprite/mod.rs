//! Imports Aseprite files. The frames are flattened into a sprite sheet, and the tags become animations.

mod blend;
mod compose;
mod error;
mod parse;
#[cfg(test)]
mod tests;

use glam::UVec2;
use hotfoot_world::{Animation, AnimationStep, FrameGrid, SpriteSheet};

use crate::{Image, ImageError, MAX_IMAGE_SIDE};
use error::AsepriteResult;
use parse::{AsepriteFile, AsepriteTag};

/// The most frames in all tags together. Tags may overlap.
const MAX_STEPS: usize = 1_000_000;

pub(super) fn decode(file: &[u8]) -> AsepriteResult<(Image, SpriteSheet)> {
    let document = parse::parse(file)?;
    let frames = lay_out(document.size, document.frames.len() as u32)?;
    let picture = SpriteSheet { frames, animations: animations(&document)? };
    Ok((compose::sprite_sheet(&document, frames)?, picture))
}

/// Chooses a grid that is as close to square as fits, so that small sheets can share an atlas page.
fn lay_out(size: UVec2, count: u32) -> AsepriteResult<FrameGrid> {
    let max_cells = MAX_IMAGE_SIDE / size;
    if count > max_cells.x * max_cells.y {
        return Err(ImageError::Unsupported(format!(
            "{count} frames of {} x {} pixels, more than fit in {MAX_IMAGE_SIDE} x {MAX_IMAGE_SIDE}",
            size.x, size.y
        )));
    }
    let columns =
        (count * size.y / size.x).isqrt().clamp(count.div_ceil(max_cells.y), max_cells.x.min(count));
    Ok(FrameGrid { size: size.as_dvec2(), columns, count })
}

/// A file with no tags is one animation that loops.
fn animations(AsepriteFile { tags, frames, .. }: &AsepriteFile) -> AsepriteResult<Vec<Animation>> {
    let whole =
        [AsepriteTag { name: Animation::DEFAULT.into(), last: frames.len() - 1, ..AsepriteTag::default() }];
    let tags = if tags.is_empty() { &whole[..] } else { tags };
    // Deleting frames can leave a tag past the end, which Aseprite clamps too.
    let range =
        |tag: &AsepriteTag| tag.first.min(tag.last).min(frames.len() - 1)..tag.last.min(frames.len() - 1) + 1;
    if tags.iter().map(|tag| range(tag).len()).sum::<usize>() > MAX_STEPS {
        return Err(ImageError::Unsupported(format!("more than {MAX_STEPS} frames in its tags")));
    }
    let animation = |tag: &AsepriteTag| {
        let step = |frame: usize| AnimationStep { frame: frame as u32, seconds: frames[frame].seconds };
        let mut steps: Vec<_> = range(tag).map(step).collect();
        if tag.is_reversed {
            steps.reverse();
        }
        let (pass, repeats) = (steps.len() as u64, u64::from(tag.repeats));
        let mut length = pass * repeats;
        if tag.is_ping_pong && pass > 1 {
            // In ping-pong, each direction counts as one repeat, and the frame at each turn is shown once.
            length = (pass - 1) * repeats + 1;
            let back = (1..steps.len() - 1).rev();
            back.for_each(|index| steps.push(steps[index]));
        }
        Animation {
            name: tag.name.as_str().into(),
            steps,
            length: (repeats > 0).then_some(length),
            files: Vec::new(),
        }
    };
    Ok(tags.iter().map(animation).collect())
}
