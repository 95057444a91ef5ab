//! Tracks which components of a value each tween animates, so that a later tween can override an earlier one.

use super::Tasks;
use super::activity::Activity;
use super::callback::TaskId;
use super::component_mask::ComponentMask;
use super::tween::{Tween, TweenChannel};

impl Tasks {
    /// Called when the tween at `index` starts. An earlier tween that is left with nothing to animate is cancelled,
    /// unless it is a step of a sequence: that one runs out its time, so that the later steps stay on schedule.
    pub fn take_over_channel(&mut self, index: usize, tween: &Tween) {
        let running = self.channels.entry(tween.channel.clone()).or_default();
        let earlier = running.clone();
        running.push(self.schedule[index].id);
        for id in earlier {
            let Some(task) = self.index_of(id).map(|index| &mut self.schedule[index]) else { continue };
            let Some(Activity::Tween(other)) = &mut task.activity else { continue };
            other.components.remove(tween.components);
            if other.components != ComponentMask::NONE {
                continue;
            }
            if task.is_in_sequence || other.is_finished {
                self.leave_channel(id, &tween.channel);
            } else {
                self.cancel(id);
            }
        }
    }

    pub(super) fn leave_channel(&mut self, id: TaskId, channel: &TweenChannel) {
        if let Some(running) = self.channels.get_mut(channel) {
            running.retain(|other| *other != id);
            if running.is_empty() {
                self.channels.remove(channel);
            }
        }
    }
}
