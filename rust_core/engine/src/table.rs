//! One set of rules, laid out for calculation: numbered positions, and each roll with its moves.

use std::ops::Range;

use crate::dice::Roll;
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
    /// The tile of each bit, and the bit of each tile number.
    tile_of: [u8; Tiles::HIGHEST as usize],
    bit_of: [u8; Tiles::HIGHEST as usize + 1],
}

impl Table {
    pub fn new(rules: Rules) -> Self {
        let mut table = Self {
            rules,
            outcomes: Vec::with_capacity(Tiles::HIGHEST.into()),
            moves: Vec::new(),
            tile_of: Default::default(),
            bit_of: Default::default(),
        };
        for (rank, tile) in rules.tiles.iter().enumerate() {
            let bit = rules.tiles.len() - 1 - rank;
            table.tile_of[bit] = tile;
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
            let moves = start..moves.len();
            self.outcomes.push(Outcome { roll, ways_with_all: 0, ways_with_one: 0, key, moves });
            self.outcomes.len() - 1
        });
        &mut self.outcomes[index]
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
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

    pub(crate) fn tiles(&self, mut position: Position) -> Tiles {
        let mut tiles = Tiles::NONE;
        while position != 0 {
            tiles = tiles.with(self.tile_of[position.trailing_zeros() as usize]);
            position &= position - 1;
        }
        tiles
    }

    pub(crate) fn score(&self, position: Position) -> u64 {
        self.rules.score(self.tiles(position))
    }

    /// Everything that can come of rolling this many dice.
    pub(crate) fn outcomes(&self, dice: u8) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(move |outcome| outcome.ways(dice) > 0)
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
    pub(crate) fn moves(
        &self,
        position: Position,
        outcome: &Outcome,
    ) -> impl DoubleEndedIterator<Item = Position> + Clone + use<'_> {
        self.all_moves(outcome).iter().copied().filter(move |&shut| position & shut == shut)
    }

    /// The dice that may be rolled, in the order in which ties are settled: the most first.
    pub(crate) fn dice_options(&self, position: Position) -> impl Iterator<Item = u8> + Clone + use<> {
        self.rules.dice_options(self.tiles(position)).rev()
    }
}
