//! Numbers the fingers on a touch screen. The system's own ids may be any size, and grow with each touch.

use glam::DVec2;
use hotfoot_world::input::{InputEvent, MAX_FINGERS};
use winit::event::TouchPhase;

#[derive(Default)]
pub struct Fingers {
    ids: [Option<u64>; MAX_FINGERS as usize],
}

impl Fingers {
    /// A new finger takes the lowest free number, or is ignored if there is none.
    pub fn translate(&mut self, id: u64, phase: TouchPhase, at: DVec2, mut sink: impl FnMut(InputEvent)) {
        let slot_of = |id| self.ids.iter().position(|&known| known == id);
        let Some(slot) = slot_of(Some(id)).or_else(|| slot_of(None).filter(|_| phase == TouchPhase::Started))
        else {
            return;
        };
        let (finger, has_lifted) = (slot as u8, matches!(phase, TouchPhase::Ended | TouchPhase::Cancelled));
        self.ids[slot] = (!has_lifted).then_some(id);
        if phase != TouchPhase::Cancelled {
            sink(InputEvent::Touch { finger, at: Some(at) });
        }
        if has_lifted {
            sink(InputEvent::Touch { finger, at: None });
        }
    }
}

#[test]
fn numbers_are_reused_and_an_eleventh_finger_is_ignored() {
    let (mut fingers, mut seen) = (Fingers::default(), Vec::new());
    let starts = (100..111).map(|id| (id, TouchPhase::Started));
    let rest = [(103, TouchPhase::Cancelled), (110, TouchPhase::Moved), (200, TouchPhase::Started)];
    starts
        .chain(rest)
        .for_each(|(id, phase)| fingers.translate(id, phase, DVec2::ONE, |event| seen.push(event)));
    let touch = |finger, at| InputEvent::Touch { finger, at };
    assert_eq!(seen[9..], [touch(9, Some(DVec2::ONE)), touch(3, None), touch(3, Some(DVec2::ONE))]);
}
