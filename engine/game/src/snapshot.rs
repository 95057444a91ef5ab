//! A snapshot of the whole game: its state and its scripts' fields.

use crate::state::GameState;

pub struct GameSnapshot {
    pub state: GameState,
    pub scripts: hotfoot_script::Snapshot,
}

impl GameSnapshot {
    pub fn tick(&self) -> u64 {
        self.state.time.tick
    }

    /// An estimate of the snapshot's memory, less what it shares with an earlier one.
    pub fn bytes(&self, earlier: Option<&Self>) -> usize {
        /// The fixed overhead of every state, such as its input actions.
        const BASE_BYTES: usize = 8 << 10;
        let state = &self.state;
        let [held, held_earlier] = [Some(self), earlier]
            .map(|it| Vec::from_iter(it.into_iter().flat_map(|it| it.state.tasks.values())));
        BASE_BYTES
            + state.tree.bytes()
            + state.physics.bytes()
            + state.tasks.bytes()
            + state.canvases.values().map(|canvas| canvas.bytes()).sum::<usize>()
            + state.save.unshared_bytes(earlier.map(|earlier| &earlier.state.save))
            + self.scripts.bytes(earlier.map(|earlier| &earlier.scripts), [&held, &held_earlier])
    }
}
