//! The measure pass of UI layout: the size that each control wants, given the width that it is offered.

use glam::{DVec2, dvec2};

use crate::nodes::{Dropdown, Image, Scroll};
use crate::tree::LayoutDependency;
use crate::{NodeId, NodeType, Rectangle, Tree};

/// Default sizes, in pixels, of controls that have no contents to measure.
const SLIDER_SIZE: DVec2 = dvec2(160.0, 24.0);
const BAR_SIZE: DVec2 = dvec2(160.0, 16.0);
const TOUCH_STICK_SIZE: DVec2 = dvec2(128.0, 128.0);
const TOUCH_BUTTON_SIZE: DVec2 = dvec2(72.0, 72.0);
const TEXT_INPUT_WIDTH: f64 = 200.0;
/// The longest that a Scroll with no size gets; and the shortest, where it takes the spare room of a row or column.
const SCROLL_LENGTH: f64 = 240.0;
const EXPANDING_SCROLL_LENGTH: f64 = 48.0;
/// In pixels, round the children of a panel that fits itself to them.
const PANEL_PADDING: f64 = 16.0;
/// In ems, so that a control keeps its proportions.
pub(super) const BUTTON_PADDING: DVec2 = dvec2(0.9, 0.4);
const FIELD_PADDING: DVec2 = dvec2(0.5, 0.4);
const MARK_GAP: f64 = 0.45;

/// These methods recurse, which is safe because the tree's depth is limited.
impl Tree {
    pub(crate) fn padding(&self, id: NodeId) -> DVec2 {
        let control = self.control(id);
        control.padding.unwrap_or_else(|| match self.node_type(id) {
            NodeType::Button => (BUTTON_PADDING * self.font_size(id)).round(),
            NodeType::Dropdown | NodeType::TextInput => (FIELD_PADDING * self.font_size(id)).round(),
            NodeType::Panel if control.size.min_element() == 0.0 => DVec2::splat(PANEL_PADDING),
            _ => DVec2::ZERO,
        })
    }

    pub(crate) fn inner_wrap_width(&self, id: NodeId, limit: Option<f64>) -> Option<f64> {
        limit.map(|limit| (limit - 2.0 * self.padding(id).x).max(0.0))
    }

    pub(super) fn own_wrap_width(&self, id: NodeId, offered: Option<f64>) -> Option<f64> {
        Some(self.control(id).size.x).filter(|&width| width > 0.0).or(offered)
    }

    pub(super) fn takes_space(&self, id: NodeId) -> bool {
        self.as_control(id).is_some()
            && self.visible(id)
            && !self.is_queued_itself(id)
            && self.node_type(id) != NodeType::Screen
    }

    pub(super) fn measure(&self, id: NodeId, offered: Option<f64>) -> DVec2 {
        let size = self.control(id).size;
        if size.min_element() > 0.0 {
            return size;
        }
        let contents = self.measure_contents(id, self.inner_wrap_width(id, self.own_wrap_width(id, offered)));
        DVec2::select(size.cmpgt(DVec2::ZERO), size, contents + 2.0 * self.padding(id))
    }

    fn measure_contents(&self, id: NodeId, limit: Option<f64>) -> DVec2 {
        match self.node_type(id) {
            NodeType::Row | NodeType::Column | NodeType::Grid => self.line_size(id, limit),
            NodeType::Control | NodeType::Panel => self.children_extent(id, limit),
            NodeType::Scroll => self.measure_scroll(id, limit),
            NodeType::Tabs => {
                let (strip, pages) = (self.tab_strip(id).size(), self.children_extent(id, limit));
                dvec2(strip.x.max(pages.x), strip.y + self.control(id).spacing + pages.y)
            }
            NodeType::Image => self.measure_image(id),
            NodeType::Slider => SLIDER_SIZE,
            NodeType::Viewport => (self.screen_size / 4.0).round(),
            NodeType::TouchStick => TOUCH_STICK_SIZE,
            NodeType::TouchButton => self.measure_caption(id, limit).max(TOUCH_BUTTON_SIZE),
            NodeType::Bar if self.control(id).caption.text.is_empty() => BAR_SIZE,
            NodeType::Bar => self.measure_caption(id, limit).max(BAR_SIZE),
            NodeType::TextInput => self.plain_block(id, "", None).size().with_x(TEXT_INPUT_WIDTH),
            NodeType::Dropdown => self.cached_size(id, None, LayoutDependency::Settings, || {
                let options = self.get::<Dropdown>(id).options.iter().map(|option| &**option).chain([""]);
                let widest = options
                    .map(|option| self.caption_block(id, option, None).size())
                    .fold(DVec2::ZERO, DVec2::max);
                self.with_mark(id, |_| widest)
            }),
            _ => self.measure_caption(id, limit),
        }
    }

    /// The size of the box round children that are placed freely.
    pub(super) fn children_extent(&self, id: NodeId, limit: Option<f64>) -> DVec2 {
        self.cached_size(id, limit, LayoutDependency::Position, || {
            let children = self.children(id).filter(|&child| self.takes_space(child));
            children
                .map(|child| self.measure(child, limit) + self.position(child).abs())
                .fold(DVec2::ZERO, DVec2::max)
        })
    }

    fn measure_scroll(&self, id: NodeId, limit: Option<f64>) -> DVec2 {
        let scroll = self.get::<Scroll>(id);
        let limit = limit.filter(|_| !scroll.axes.x).map(|limit| (limit - scroll.gutter().x).max(0.0));
        let (contents, mut longest) = (self.children_extent(id, limit), DVec2::splat(SCROLL_LENGTH));
        if let Some(axis) =
            self.parent(id).filter(|_| self.control(id).expand).and_then(|line| self.main_axis(line))
        {
            longest[axis] = EXPANDING_SCROLL_LENGTH;
        }
        DVec2::select(scroll.axes, contents.min(longest), contents) + scroll.gutter()
    }

    /// The texels that an Image shows, if its texture is loaded.
    pub(crate) fn image_region(&self, id: NodeId) -> Option<Rectangle> {
        let whole = self.image_size(self.control(id).skin.texture.as_ref()?)?;
        let region = Rectangle::from_value(&self.get::<Image>(id).region);
        let [low, high] = region.map_or([DVec2::ZERO, whole], |it| [it.position, it.position + it.size]);
        let [low, high] = [low, high].map(|corner| corner.max(DVec2::ZERO).min(whole));
        low.cmplt(high).all().then(|| Rectangle { position: low, size: high - low })
    }

    /// With one side given, the other keeps the image's proportions.
    fn measure_image(&self, id: NodeId) -> DVec2 {
        let (control, Some(Rectangle { size, .. })) = (self.control(id), self.image_region(id)) else {
            return DVec2::ZERO;
        };
        let given = ((control.size - 2.0 * self.padding(id)) / size).max_element();
        (size * if given > 0.0 { given } else { control.skin.scale }).round()
    }

    fn measure_caption(&self, id: NodeId, limit: Option<f64>) -> DVec2 {
        self.with_mark(id, |taken| self.text_block(id, limit.map(|limit| (limit - taken).max(0.0))).size())
    }

    /// The size of a text with the control's mark beside it. `measure` is given the width that the mark takes.
    fn with_mark(&self, id: NodeId, measure: impl FnOnce(f64) -> DVec2) -> DVec2 {
        let (mark, taken) = self.mark(id).unwrap_or_default();
        let text = measure(taken);
        dvec2(text.x + taken, text.y.max(mark.y))
    }

    pub(crate) fn icon_size(&self, id: NodeId) -> Option<DVec2> {
        let skin = &self.control(id).skin;
        Some(self.image_size(skin.icon.as_ref()?)? * skin.scale)
    }

    /// The size of what lies beside a control's text, which is an icon, a box to tick or an arrow, and the width that it
    /// takes with its gap.
    pub(crate) fn mark(&self, id: NodeId) -> Option<(DVec2, f64)> {
        let (node_type, em) = (self.node_type(id), || self.font_size(id));
        let size = match node_type {
            NodeType::Checkbox => self.icon_size(id).unwrap_or_default().max(DVec2::splat(em().round())),
            NodeType::Dropdown => self.icon_size(id).unwrap_or_else(|| DVec2::splat((em() * 0.6).round())),
            _ => self.icon_size(id)?,
        };
        let is_alone = node_type != NodeType::Dropdown && self.control(id).caption.text.is_empty();
        Some((size, size.x + if is_alone { 0.0 } else { (MARK_GAP * em()).round() }))
    }
}
