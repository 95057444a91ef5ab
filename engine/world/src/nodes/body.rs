use crate::Layers;

/// What every body has. Both are sets of bits from [`Layers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Body {
    pub layers: u64,
    pub mask: u64,
}

impl Default for Body {
    fn default() -> Self {
        Self { layers: Layers::DEFAULT, mask: Layers::ALL }
    }
}
