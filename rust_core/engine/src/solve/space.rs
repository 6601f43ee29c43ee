//! One set of rules, laid out for calculation: numbered positions, and each roll with its moves.

use std::ops::Range;
use std::sync::OnceLock;

use super::fitting::{Half, WORD_BITS, bits};
use crate::error::{Error, Result};
use crate::play::Judge;
use crate::rules::{Column, Move, Roll, Rules, Tiles};

/// The open tiles as an index into a list of values.
///
/// It has a digit for each column, which says how many of its tiles are open: a binary digit on one row, and
/// a ternary one on two, so that only positions that can arise have a number. A move subtracts the number
/// that its tiles would have, its *step*, and so always leads to a lower position.
///
/// The last column is the lowest digit. On one row, positions that differ only in high tiles are therefore
/// neighbours, and since few moves touch high tiles, most moves serve a whole run of neighbours alike.
pub type Position = u32;

/// All the rolls that have the same moves.
#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    /// One of them.
    pub roll: Roll,
    /// Of the ways in which all the dice can fall, how many give it: when only the first counts, and when all
    /// do.
    ways: [u32; 2],
    key: u32,
    moves: Range<usize>,
    /// Where its moves start in a set of moves.
    first_word: usize,
}

impl Outcome {
    #[inline]
    pub fn ways(&self, dice: u8) -> u32 {
        self.ways[usize::from(dice > 1)]
    }

    /// One of its rolls with this many dice.
    #[inline]
    pub fn roll_of(&self, dice: u8) -> Roll {
        if dice == 1 { Roll::from_fn(1, |_| self.roll.total()) } else { self.roll }
    }

    fn end_word(&self) -> usize {
        self.first_word + self.moves.len().div_ceil(WORD_BITS)
    }
}

#[derive(Debug)]
struct Fitting {
    low: Half,
    high: Half,
    /// The moves of the full box, where the first move of a turn may be bound by a rule of its own.
    opening: Vec<u64>,
}

#[derive(Debug)]
pub struct Space {
    rules: Rules,
    full: Position,
    /// What each tile adds to a position, by its bit.
    weights: [Position; 64],
    outcomes: Vec<Outcome>,
    /// For one die and for all, the place in `outcomes` of each way in which they can fall.
    by_way: [Vec<u8>; 2],
    moves: Vec<Move>,
    steps: Vec<Position>,
    scores: OnceLock<Vec<u64>>,
    fitting: OnceLock<Fitting>,
}

impl Space {
    pub fn new(rules: Rules) -> Self {
        let mut space = Self {
            rules,
            full: rules.position_count() as Position - 1,
            weights: [0; 64],
            outcomes: Vec::with_capacity(12),
            by_way: [Vec::new(), Vec::new()],
            moves: Vec::with_capacity(128),
            steps: Vec::new(),
            scores: OnceLock::new(),
            fitting: OnceLock::new(),
        };
        let mut weight = space.full + 1;
        for tiles in rules.columns().map(Column::tiles) {
            weight /= tiles.len() as Position + 1;
            tiles.iter().for_each(|tile| space.weights[tile.bit()] = weight);
        }
        let dice = rules.dice();
        if dice.count() > 1 {
            space.by_way[1] = dice.falls(dice.count()).map(|roll| space.add_roll(roll, 1)).collect();
        }
        space.by_way[0] =
            dice.falls(1).map(|roll| space.add_roll(roll, dice.ways() / u32::from(dice.sides()))).collect();
        space.steps = space.moves.iter().map(|one| space.position(one.tiles)).collect();
        space
    }

    /// Returns the place of the roll's outcome.
    fn add_roll(&mut self, roll: Roll, ways: u32) -> u8 {
        let key = self.rules.roll_key(roll);
        let index = self.outcomes.iter().position(|outcome| outcome.key == key).unwrap_or_else(|| {
            let (start, first_word) = (self.moves.len(), self.outcomes.last().map_or(0, Outcome::end_word));
            self.rules.add_moves(self.rules.all_tiles(), roll, &mut self.moves);
            self.outcomes.push(Outcome {
                roll,
                ways: [0; 2],
                key,
                moves: start..self.moves.len(),
                first_word,
            });
            self.outcomes.len() - 1
        });
        self.outcomes[index].ways[usize::from(roll.count() > 1)] += ways;
        index as u8
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// [`Rules::possible_scores`], worked out once.
    pub fn scores(&self) -> &[u64] {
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

    pub fn positions(&self) -> usize {
        self.full as usize + 1
    }

    pub fn full(&self) -> Position {
        self.full
    }

    /// The columns, from the lowest digit up.
    pub(crate) fn columns(&self) -> Vec<Column> {
        let mut columns: Vec<Column> = self.rules.columns().collect();
        columns.reverse();
        columns
    }

    /// The position with these tiles open, or the step of the move that shuts them.
    #[inline]
    pub fn position(&self, tiles: Tiles) -> Position {
        tiles.iter().map(|tile| self.weights[tile.bit()]).sum()
    }

    #[inline]
    pub fn tiles(&self, position: Position) -> Tiles {
        self.at(position).open
    }

    /// The tiles that the move from one position to another shuts.
    pub fn shut(&self, from: Position, to: Position) -> Tiles {
        self.tiles(from).without(self.tiles(to))
    }

    /// Everything that can come of rolling this many dice.
    #[inline]
    pub(crate) fn outcomes(&self, dice: u8) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(move |outcome| outcome.ways(dice) > 0)
    }

    pub(crate) fn all_outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// What the first `count` dice give when all fall in the way numbered `way`.
    #[inline]
    pub(crate) fn outcome_of_way(&self, count: u8, way: u32) -> &Outcome {
        let way = if count > 1 { way } else { way % u32::from(self.rules.dice().sides()) };
        &self.outcomes[usize::from(self.by_way[usize::from(count > 1)][way as usize])]
    }

    #[inline]
    pub(crate) fn outcome(&self, roll: Roll) -> &Outcome {
        self.outcome_of_way(roll.count(), self.rules.dice().way(roll))
    }

    /// The moves that the outcome has in any position, in move order.
    pub(super) fn moves(&self, outcome: &Outcome) -> &[Move] {
        &self.moves[outcome.moves.clone()]
    }

    /// Their steps.
    pub(crate) fn steps(&self, outcome: &Outcome) -> &[Position] {
        &self.steps[outcome.moves.clone()]
    }

    /// A position, ready to be asked for its moves.
    #[inline(always)]
    pub(crate) fn at(&self, position: Position) -> At<'_> {
        let Fitting { low, high, opening } = self.fitting.get_or_init(|| self.list_fitting());
        let (((low_open, low_sum), low), ((high_open, high_sum), high)) =
            (low.at(position % low.ways()), high.at(position / low.ways()));
        let low = if position == self.full { opening } else { low };
        At { space: self, position, open: low_open | high_open, sum: low_sum + high_sum, low, high }
    }

    fn list_fitting(&self) -> Fitting {
        let words = self.outcomes.last().map_or(0, Outcome::end_word).max(1);
        let placed = |outcome: &Outcome| {
            (outcome.first_word * WORD_BITS..).zip(self.moves[outcome.moves.clone()].iter().copied())
        };
        let moves: Vec<(usize, Move)> = self.outcomes.iter().flat_map(placed).collect();
        let (columns, moves) = (self.columns(), moves.iter().copied());
        let (low, high) = columns.split_at(columns.len() / 2);
        Fitting {
            low: Half::new(&self.rules, low, moves.clone(), words),
            high: Half::new(&self.rules, high, moves.clone(), words),
            opening: bits(moves, words, self.rules.allowing(self.rules.all_tiles())),
        }
    }
}

impl Judge for Space {
    fn has_move(&self, open: Tiles, roll: Roll) -> bool {
        self.at(self.position(open)).afters(self.outcome(roll)).next().is_some()
    }
}

/// A position, and what can be done in it.
#[derive(Clone, Copy)]
pub(crate) struct At<'a> {
    pub space: &'a Space,
    pub position: Position,
    pub open: Tiles,
    /// Its score, if scores add up.
    sum: u64,
    low: &'a [u64],
    high: &'a [u64],
}

impl<'a> At<'a> {
    /// Where each of the outcome's moves leads, in move order.
    #[inline(always)]
    pub fn afters(&self, outcome: &Outcome) -> Afters<'a> {
        let steps = self.space.steps(outcome);
        let (low, high) = (&self.low[outcome.first_word..], &self.high[outcome.first_word..]);
        let bits = if steps.is_empty() { 0 } else { low[0] & high[0] };
        Afters { from: self.position, bits, word: 0, low, high, steps }
    }

    /// The dice that may be rolled, in the order in which ties are settled: the most first.
    #[inline]
    pub fn dice_options(&self) -> impl Iterator<Item = u8> + Clone + use<> {
        self.space.rules.dice_options(self.open).rev()
    }

    #[inline]
    pub fn score(&self) -> u64 {
        if self.space.rules.scores_add_up() { self.sum } else { self.space.rules.score(self.open) }
    }
}

#[derive(Clone)]
pub(crate) struct Afters<'a> {
    from: Position,
    /// The moves in the present word that are still to come.
    bits: u64,
    word: usize,
    low: &'a [u64],
    high: &'a [u64],
    steps: &'a [Position],
}

impl Iterator for Afters<'_> {
    type Item = Position;

    #[inline(always)]
    fn next(&mut self) -> Option<Position> {
        while self.bits == 0 {
            self.word += 1;
            if self.word * WORD_BITS >= self.steps.len() {
                return None;
            }
            self.bits = self.low[self.word] & self.high[self.word];
        }
        let place = self.word * WORD_BITS + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(self.from - self.steps[place])
    }
}
