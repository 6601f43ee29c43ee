//! One set of rules, laid out for calculation: numbered positions, and each roll with its moves.

use std::ops::Range;
use std::sync::OnceLock;

use crate::dice::Roll;
use crate::error::{Error, Result};
use crate::fitting::Fitting;
use crate::rules::Rules;
use crate::tiles::Tiles;

/// The open tiles as an index into a table of values, with one bit for each tile of the box.
///
/// The highest tile is bit 0. Positions that differ only in high tiles are therefore neighbours, and since
/// few moves touch high tiles, most moves serve a whole run of neighbours alike. A move is a position too,
/// and making it clears its bits, so a move always leads to a lower position.
pub(crate) type Position = u32;

/// All the rolls that have the same moves.
#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    /// One of them.
    pub roll: Roll,
    /// Of the ways in which all the dice can fall, how many give this outcome.
    pub ways_with_all: u32,
    /// The same when only the first die counts.
    pub ways_with_one: u32,
    key: u32,
    moves: Range<usize>,
    fitting: OnceLock<Fitting>,
}

impl Outcome {
    pub fn ways(&self, dice: u8) -> u32 {
        if dice == 1 { self.ways_with_one } else { self.ways_with_all }
    }

    /// One of its rolls with this many dice.
    pub fn roll_of(&self, dice: u8) -> Roll {
        if dice == 1 { Roll::from_fn(1, |_| self.roll.total()) } else { self.roll }
    }
}

#[derive(Debug)]
pub struct Table {
    rules: Rules,
    outcomes: Vec<Outcome>,
    moves: Vec<Position>,
    scores: OnceLock<Vec<u64>>,
    /// The bit of each tile number.
    bit_of: [u8; Tiles::HIGHEST as usize + 1],
}

impl Table {
    pub fn new(rules: Rules) -> Self {
        let mut table = Self {
            rules,
            outcomes: Vec::with_capacity(12),
            moves: Vec::new(),
            scores: OnceLock::new(),
            bit_of: Default::default(),
        };
        for (rank, tile) in rules.tiles.iter().enumerate() {
            let bit = rules.tiles.len() - 1 - rank;
            table.bit_of[usize::from(tile)] = bit as u8;
        }
        let (dice, sides) = (rules.dice, u32::from(rules.dice.sides()));
        let mut moves = Vec::with_capacity(128);
        for way in 0..dice.ways() {
            table.add_roll(dice.fall(way, dice.count()), &mut moves).ways_with_all += 1;
        }
        for way in 0..sides {
            table.add_roll(dice.fall(way, 1), &mut moves).ways_with_one += dice.ways() / sides;
        }
        table.moves = moves.into_iter().map(|tiles| table.position(tiles)).collect();
        table
    }

    fn add_roll(&mut self, roll: Roll, moves: &mut Vec<Tiles>) -> &mut Outcome {
        let key = self.rules.roll_key(roll);
        let index = self.outcomes.iter().position(|outcome| outcome.key == key).unwrap_or_else(|| {
            let start = moves.len();
            self.rules.add_moves(self.rules.tiles, roll, moves);
            let (moves, fitting) = (start..moves.len(), OnceLock::new());
            self.outcomes.push(Outcome { roll, ways_with_all: 0, ways_with_one: 0, key, moves, fitting });
            self.outcomes.len() - 1
        });
        &mut self.outcomes[index]
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// [`Rules::possible_scores`], worked out once.
    pub(crate) fn scores(&self) -> &[u64] {
        self.scores.get_or_init(|| self.rules.possible_scores())
    }

    /// Where a score stands among the possible scores.
    #[inline]
    pub(crate) fn rank(&self, score: u64) -> usize {
        let scores = self.scores();
        // On most boxes every score from 0 up is possible.
        match scores.get(score as usize) == Some(&score) {
            true => score as usize,
            false => scores.partition_point(|&lower| lower < score),
        }
    }

    /// Refuses a list of payoffs that does not have one for each possible score.
    pub(crate) fn check_one_each<T>(&self, payoffs: &[T]) -> Result<()> {
        match (self.scores().len(), payoffs.len()) {
            (scores, given) if scores == given => Ok(()),
            (scores, given) => {
                Err(Error::OutOfRange(format!("these rules have {scores} scores, not {given}")))
            }
        }
    }

    pub(crate) fn positions(&self) -> usize {
        1 << self.rules.tiles.len()
    }

    pub(crate) fn full(&self) -> Position {
        self.positions() as Position - 1
    }

    pub(crate) fn position(&self, tiles: Tiles) -> Position {
        tiles.iter().fold(0, |position, tile| position | 1 << self.bit_of[usize::from(tile)])
    }

    #[inline]
    pub(crate) fn tiles(&self, position: Position) -> Tiles {
        self.rules.tiles.picked_from_the_top(position)
    }

    pub(crate) fn score(&self, position: Position) -> u64 {
        self.rules.score(self.tiles(position))
    }

    /// Everything that can come of rolling this many dice.
    pub(crate) fn outcomes(&self, dice: u8) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(move |outcome| outcome.ways(dice) > 0)
    }

    /// How many moves all the outcomes have on a full box.
    pub(crate) fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// The outcome that a roll of these rules' dice belongs to.
    pub(crate) fn outcome(&self, roll: Roll) -> &Outcome {
        let key = self.rules.roll_key(roll);
        self.outcomes.iter().find(|outcome| outcome.key == key).expect("the table lists every roll")
    }

    /// The outcome's moves on a full box, in move order.
    pub(crate) fn all_moves(&self, outcome: &Outcome) -> &[Position] {
        &self.moves[outcome.moves.clone()]
    }

    /// The outcome's moves in this position, in move order.
    #[inline]
    pub(crate) fn moves(
        &self,
        position: Position,
        outcome: &Outcome,
    ) -> impl Iterator<Item = Position> + Clone + use<'_> {
        let moves = self.all_moves(outcome);
        let fitting = outcome.fitting.get_or_init(|| Fitting::new(self.rules.tiles.len(), moves));
        fitting.at(position).map(|place| moves[place])
    }

    /// The dice that may be rolled, in the order in which ties are settled: the most first.
    pub(crate) fn dice_options(&self, position: Position) -> impl Iterator<Item = u8> + Clone + use<> {
        self.rules.dice_options(self.tiles(position)).rev()
    }
}
