//! The pages of a Tabs control, and the strip of tabs above them.

use glam::{DVec2, dvec2};

use super::measure::BUTTON_PADDING;
use crate::layout_rect::Bounds;
use crate::nodes::Tabs;
use crate::{NodeId, Tree};

/// In pixels, between two tabs.
const TAB_GAP: f64 = 2.0;

pub(crate) struct Tab<'a> {
    /// Of its page.
    pub index: usize,
    pub title: &'a str,
    /// In the space of the Tabs.
    pub bounds: Bounds,
}

pub(crate) struct TabStrip<'a>(pub Vec<Tab<'a>>);

impl TabStrip<'_> {
    pub fn size(&self) -> DVec2 {
        self.0
            .first()
            .zip(self.0.last())
            .map_or(DVec2::ZERO, |(first, last)| last.bounds.high - first.bounds.low)
    }
}

impl Tree {
    /// The pages that have a tab, each with its index. Hidden ones are counted, so that an index keeps its meaning.
    pub(super) fn pages(&self, id: NodeId) -> impl Iterator<Item = (usize, NodeId)> {
        let controls = self.children(id).filter(|&child| self.as_control(child).is_some());
        controls.enumerate().filter(|&(_, page)| self.takes_space(page))
    }

    /// The selected page, or the nearest to it that has a tab.
    pub(crate) fn open_page(&self, id: NodeId) -> Option<(usize, NodeId)> {
        let selected = self.get::<Tabs>(id).selected;
        self.pages(id).min_by_key(|&(index, _)| selected.abs_diff(index as i64))
    }

    pub(super) fn is_closed_page(&self, id: NodeId) -> bool {
        let tabs =
            self.parent(id).filter(|&parent| self.data::<Tabs>(parent).is_some() && self.takes_space(id));
        tabs.and_then(|tabs| self.open_page(tabs)).is_some_and(|(_, open)| open != id)
    }

    pub(crate) fn tab_strip(&self, id: NodeId) -> TabStrip<'_> {
        let (padding, mut corner) = ((BUTTON_PADDING * self.font_size(id)).round(), self.padding(id));
        let tab = |(index, page)| {
            let title: &str = self.get::<Tabs>(id).titles.get::<usize>(index).unwrap_or(self.name(page));
            let bounds = Bounds::new(corner, self.caption_block(id, title, None).size() + 2.0 * padding);
            corner += dvec2(bounds.size().x + TAB_GAP, 0.0);
            Tab { index, title, bounds }
        };
        TabStrip(self.pages(id).map(tab).collect())
    }
}
