//! What has changed in the store of late, so that a copy of it can be taken back.

use glam::DVec2;

use super::piece::Piece;
use crate::NodeId;
use crate::collision::Group;

/// Each has the number of a body or a piece, and what it had before.
#[derive(Clone, Copy)]
pub(super) enum Change {
    Moved(u32, DVec2),
    Layers(u32, u64),
    Mask(u32, u64),
    PieceAdded(u32),
    BodyAdded(u32),
    /// With its place in [`Journal::pieces`].
    PieceRemoved(usize),
    /// With its place in [`Journal::bodies`].
    BodyRemoved(usize),
}

/// As much of a body as areas look at.
#[derive(Clone, Copy)]
pub(super) struct RemovedBody {
    pub node: Option<NodeId>,
    pub position: DVec2,
    pub group: Group,
    pub mask: u64,
    pub last_travel: DVec2,
}

/// Tiles are left out, and so is all that only movers need.
#[derive(Clone, Default)]
pub(super) struct Journal {
    /// While it is not, it notes nothing.
    pub is_kept: bool,
    /// Oldest first.
    pub changes: Vec<Change>,
    pub pieces: Vec<Piece>,
    pub bodies: Vec<RemovedBody>,
}

impl Journal {
    #[inline]
    pub fn note(&mut self, change: Change) {
        if self.is_kept {
            self.changes.push(change);
        }
    }

    pub fn note_removed_piece(&mut self, piece: Piece) {
        self.note(Change::PieceRemoved(self.pieces.len()));
        self.pieces.extend(self.is_kept.then_some(piece));
    }

    pub fn note_removed_body(&mut self, body: RemovedBody) {
        self.note(Change::BodyRemoved(self.bodies.len()));
        self.bodies.extend(self.is_kept.then_some(body));
    }

    pub fn clear(&mut self) {
        self.changes.clear();
        self.pieces.clear();
        self.bodies.clear();
    }
}
