//! A strategy that is a list of plain preferences among the moves.

use crate::rules::{Roll, Rules, Tile, Tiles};
use crate::solve::{At, Outcome, Position};

#[derive(Clone, Copy, Debug)]
pub enum Preference {
    FewestTiles,
    MostTiles,
    /// The move whose highest number is highest.
    HighestTile,
    /// The move whose lowest number is highest.
    SpareLow,
    /// The move after which a roll of the most dice allowed is least likely to end the turn.
    Safest,
    /// A move without this number, in either row.
    Keep(u8),
}

impl Preference {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "fewest-tiles" => Self::FewestTiles,
            "most-tiles" => Self::MostTiles,
            "highest-tile" => Self::HighestTile,
            "spare-low" => Self::SpareLow,
            "safest" => Self::Safest,
            _ => Self::Keep(name.strip_prefix("keep-")?.parse().ok()?),
        })
    }
}

/// Each preference in turn narrows the moves, and the first that is left is played. None is listed twice.
#[derive(Debug)]
pub struct Preferences(pub Vec<Preference>);

impl Preferences {
    /// The tiles to shut, if there is a move.
    pub fn choose(&self, rules: &Rules, open: Tiles, roll: Roll) -> Option<Tiles> {
        let stuck_ways = |left: Tiles| {
            rules.dice_options(left).next_back().map_or(0, |count| {
                let ways_of_the_others =
                    u32::from(rules.dice().sides()).pow((rules.dice().count() - count).into());
                rules.ways_without_a_move(left, count) as u32 * ways_of_the_others
            })
        };
        let moves = rules.moves(open, roll).into_iter();
        moves.min_by_key(|&shut| self.rank(shut, &|| stuck_ways(open.without(shut))))
    }

    /// As [`Self::choose`], but faster. It gives the position that the move leads to.
    pub(super) fn pick(&self, at: &At, outcome: &Outcome) -> Option<Position> {
        let stuck_ways = |left: &At| {
            left.dice_options().next().map_or(0, |count| {
                let stuck = at.space.outcomes(count).filter(|outcome| left.afters(outcome).next().is_none());
                stuck.map(|outcome| outcome.ways(count)).sum()
            })
        };
        let mut afters = at.afters(outcome);
        if afters.clone().nth(1).is_none() {
            return afters.next();
        }
        afters.min_by_key(|&after| {
            let left = at.space.at(after);
            self.rank(at.open.without(left.open), &|| stuck_ways(&left))
        })
    }

    /// Lowest for the preferred move. It has a digit for each preference, the first the most significant.
    /// `stuck_ways` counts the ways in which all the dice can fall and end the turn after the move.
    fn rank(&self, shut: Tiles, stuck_ways: &dyn Fn() -> u32) -> u128 {
        let (most, numbers) = (u32::from(Tile::HIGHEST), shut.iter().map(|tile| u32::from(tile.number())));
        self.0.iter().fold(0, |rank, &preference| {
            let (digit, bits) = match preference {
                Preference::FewestTiles => (shut.len() as u32, u8::BITS),
                Preference::MostTiles => (most - shut.len() as u32, u8::BITS),
                Preference::HighestTile => (most - u32::from(shut.highest()), u8::BITS),
                Preference::SpareLow => (most - numbers.clone().fold(most, u32::min), u8::BITS),
                Preference::Safest => (stuck_ways(), u32::BITS),
                Preference::Keep(kept) => (numbers.clone().any(|number| number == kept.into()).into(), 1),
            };
            rank << bits | u128::from(digit)
        })
    }
}
