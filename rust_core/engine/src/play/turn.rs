//! One seat's turn at its own box.

use crate::rules::{Roll, Rules, Tiles};

/// Knows whether a roll has a move: the rules themselves, or moves that were listed from them for speed.
pub trait Judge {
    fn has_move(&self, open: Tiles, roll: Roll) -> bool;
}

impl Judge for Rules {
    fn has_move(&self, open: Tiles, roll: Roll) -> bool {
        !self.moves(open, roll).is_empty()
    }
}

/// Rolls and moves follow each other until a roll has no move, or the box is shut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub open: Tiles,
    /// The roll that awaits a move, or that ended the turn.
    pub roll: Option<Roll>,
    pub over: bool,
}

impl Turn {
    /// A turn that is about to roll with these tiles open.
    #[inline]
    pub fn at(open: Tiles) -> Self {
        Self { open, roll: None, over: open.is_empty() }
    }

    #[inline]
    pub fn take_roll(&mut self, judge: &impl Judge, roll: Roll) {
        self.roll = Some(roll);
        self.over = !judge.has_move(self.open, roll);
    }

    /// Makes a move that is known to be legal.
    #[inline]
    pub fn shut(&mut self, tiles: Tiles) {
        *self = Self::at(self.open.without(tiles));
    }

    /// The roll that awaits a move, if one does.
    #[inline]
    pub fn awaiting(&self) -> Option<Roll> {
        self.roll.filter(|_| !self.over)
    }
}
