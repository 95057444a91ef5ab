//! What each finger works: a touch stick, touch buttons, or else the pointer with its left button.

use std::rc::Rc;

use glam::DVec2;

use super::hit_test::HitTargets;
use crate::input::{Input, InputEvent, MouseButton};
use crate::nodes::{TouchButton, TouchStick};
use crate::{NodeId, NodeType, Tree};

/// It is settled by where the finger comes down.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Role {
    /// It keeps that stick wherever it goes.
    Stick(NodeId),
    /// It holds whichever touch button it is over, so that a thumb can roll from one to the next.
    Buttons,
    Pointer,
    /// Another finger had the pointer.
    Spare,
}

#[derive(Clone, Copy, Debug)]
struct Finger {
    number: u8,
    at: DVec2,
    role: Role,
}

crate::impl_hash!(Finger { number, role; floats: at });

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Fingers(Vec<Finger>);

impl Fingers {
    /// Returns the mouse's events that this one stands for.
    pub fn apply(&mut self, number: u8, at: Option<DVec2>, tree: &Tree, is_paused: bool) -> Vec<InputEvent> {
        let left = |down| InputEvent::MouseButton { button: MouseButton::Left, down };
        let (role, events) = match (self.0.iter().position(|finger| finger.number == number), at) {
            (Some(index), Some(at)) => {
                self.0[index].at = at;
                (self.0[index].role, vec![InputEvent::PointerMoved(at)])
            }
            (Some(index), None) => (self.0.remove(index).role, vec![left(false)]),
            (None, Some(at)) => {
                let role = self.role_at(at, tree, is_paused);
                self.0.push(Finger { number, at, role });
                (role, vec![InputEvent::PointerMoved(at), left(true)])
            }
            (None, None) => return Vec::new(),
        };
        if role == Role::Pointer { events } else { Vec::new() }
    }

    fn role_at(&self, at: DVec2, tree: &Tree, is_paused: bool) -> Role {
        match HitTargets::for_fingers(tree, is_paused).hit_test(at).map(|id| (id, tree.node_type(id))) {
            Some((id, NodeType::TouchStick)) => Role::Stick(id),
            Some((_, NodeType::TouchButton)) => Role::Buttons,
            _ if self.0.iter().any(|finger| finger.role == Role::Pointer) => Role::Spare,
            _ => Role::Pointer,
        }
    }

    pub fn lift_all(&mut self) {
        self.0.clear();
    }

    /// Brings touch controls and their actions into line with the fingers. An error is the name of an action that a
    /// control in use has and the game lacks.
    pub fn work_controls(&self, input: &mut Input, tree: &mut Tree, is_paused: bool) -> Result<(), Rc<str>> {
        let (mut pushes, mut values) = (Vec::new(), Vec::new());
        if self.0.iter().any(|finger| matches!(finger.role, Role::Stick(_) | Role::Buttons)) {
            let targets = HitTargets::for_fingers(tree, is_paused);
            pushes.extend(self.0.iter().filter_map(|finger| {
                match finger.role {
                    Role::Stick(id) => Some((id, targets.get(id)?.offset_of(finger.at))),
                    Role::Buttons => targets
                        .hit_test(finger.at)
                        .filter(|&id| tree.node_type(id) == NodeType::TouchButton)
                        .zip(Some(DVec2::ZERO)),
                    Role::Pointer | Role::Spare => None,
                }
            }));
        }
        for id in tree.touch_controls().collect::<Vec<_>>() {
            let push = pushes.iter().find(|(pushed, _)| *pushed == id).map(|&(_, offset)| offset);
            if tree.control(id).held != push.is_some() {
                tree.set_control_state(id, |control| &mut control.held, push.is_some());
            }
            if tree.node_type(id) == NodeType::TouchButton {
                values.extend(push.map(|_| (tree.get::<TouchButton>(id).action.clone(), 1.0)));
                continue;
            }
            let value = (push.filter(|push| push.is_finite()).unwrap_or_default() / (1.0 - TouchStick::KNOB))
                .clamp_length_max(1.0);
            if tree.get::<TouchStick>(id).value != value {
                tree.get_mut::<TouchStick>(id).value = value;
            }
            values.extend(
                tree.get::<TouchStick>(id)
                    .actions
                    .clone()
                    .into_iter()
                    .zip([-value.x, value.x, -value.y, value.y]),
            );
        }
        values.retain(|(name, value)| !name.is_empty() && *value > 0.0);
        let known: Vec<_> =
            values.iter().filter_map(|(name, value)| Some((input.action(name)?, *value))).collect();
        input.set_touch_values(&known);
        values
            .into_iter()
            .find(|(name, _)| input.action(name).is_none())
            .map_or(Ok(()), |(name, _)| Err(name))
    }
}
