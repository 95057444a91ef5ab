//! Off-grid tiles, in a spatial index for culling: Tiled's tile objects, and LDtk's stacked and shifted tiles.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2, IVec2};

/// The width and height of a bucket of the spatial index, in pixels.
const BUCKET_SIZE: f64 = 128.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OffGridTileOwner {
    Layer,
    /// The tile is drawn until a script changes that cell.
    Cell(IVec2),
    /// The tile is drawn unless that object of the map has become a node.
    Object(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct OffGridTile {
    pub number: u32,
    /// The transform from the unit square to the layer's space.
    pub placement: DAffine2,
    pub alpha: f32,
    pub owner: OffGridTileOwner,
}

impl OffGridTile {
    /// Returns the minimum and maximum corners of its AABB.
    pub(crate) fn bounds(&self) -> (DVec2, DVec2) {
        let DAffine2 { matrix2, translation } = self.placement;
        let (x, y, zero) = (matrix2.x_axis, matrix2.y_axis, DVec2::ZERO);
        (translation + x.min(zero) + y.min(zero), translation + x.max(zero) + y.max(zero))
    }
}

#[derive(Debug, Default)]
pub struct OffGridTiles {
    /// In drawing order.
    all: Vec<OffGridTile>,
    /// Indices into `all`, keyed by the row and column of the bucket that has the tile's top left corner.
    buckets: BTreeMap<(i32, i32), Vec<u32>>,
    /// The tiles that are larger than a bucket. Every query returns them.
    large: Vec<u32>,
}

fn bucket(point: DVec2) -> IVec2 {
    (point / BUCKET_SIZE).floor().as_ivec2()
}

impl OffGridTiles {
    pub fn new(all: Vec<OffGridTile>) -> Self {
        let mut stamps = Self::default();
        for (index, (low, high)) in (0..).zip(all.iter().map(OffGridTile::bounds)) {
            match (high - low).max_element() > BUCKET_SIZE {
                true => stamps.large.push(index),
                false => stamps.buckets.entry((bucket(low).y, bucket(low).x)).or_default().push(index),
            }
        }
        Self { all, ..stamps }
    }

    pub fn all(&self) -> &[OffGridTile] {
        &self.all
    }

    /// Returns the tiles that overlap the box, and perhaps some others, in drawing order.
    pub(crate) fn query_aabb(&self, low: DVec2, high: DVec2) -> impl Iterator<Item = &OffGridTile> {
        let (low, high, mut found) = (bucket(low - BUCKET_SIZE), bucket(high), self.large.clone());
        let mut next = (low.y, low.x);
        while let Some((&(y, x), indexes)) =
            self.buckets.range(next..).next().filter(|(at, _)| at.0 <= high.y)
        {
            if (low.x..=high.x).contains(&x) {
                found.extend(indexes);
            }
            let onward =
                if x < high.x { Some((y, low.x.max(x + 1))) } else { y.checked_add(1).map(|y| (y, low.x)) };
            let Some(onward) = onward else { break };
            next = onward;
        }
        found.sort_unstable();
        found.into_iter().map(|index| &self.all[index as usize])
    }
}
