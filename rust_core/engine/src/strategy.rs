//! Who makes the choices: a strategy of the engine's own, or a caller's bot.

use crate::dice::Roll;
use crate::error::Result;
use crate::policy::Policy;
use crate::table::{Outcome, Position, Table};
use crate::tiles::Tiles;

#[derive(Clone, Copy)]
pub enum Strategy<'a> {
    Perfect(Policy<'a>),
    /// The first, the last, or any one of the moves in move order, with [`crate::Rules::plain_dice`].
    FirstMove,
    LastMove,
    AnyMove,
}

impl Strategy<'_> {
    /// `None` for a shut box.
    pub(crate) fn dice(&self, table: &Table, position: Position) -> Option<u8> {
        match self {
            Self::Perfect(policy) => policy.dice_at(position),
            _ => table.rules().plain_dice(table.tiles(position)),
        }
    }

    /// The move to make, if there is one. Only `AnyMove` calls `draw`, for a number below its argument.
    pub(crate) fn pick(
        &self,
        table: &Table,
        position: Position,
        outcome: &Outcome,
        draw: impl FnOnce(u64) -> u64,
    ) -> Option<Position> {
        let mut moves = table.moves(position, outcome);
        match self {
            Self::Perfect(policy) => policy.move_at(position, outcome),
            Self::FirstMove => moves.next(),
            Self::LastMove => moves.last(),
            Self::AnyMove => match moves.clone().count() {
                0 => None,
                count => moves.nth(draw(count as u64) as usize),
            },
        }
    }
}

/// A player outside the engine. Its answers must be legal.
pub trait Bot {
    /// Asked before every roll.
    fn choose_dice(&mut self, open: Tiles) -> Result<u8>;
    /// Asked after every roll that has a move.
    fn choose_tiles(&mut self, open: Tiles, roll: Roll) -> Result<Tiles>;
}
