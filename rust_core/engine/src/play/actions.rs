//! Everything that a player can ever do under one set of rules, numbered as learning libraries want it.

use std::collections::{BTreeMap, HashMap};

use super::{Judge, Turn};
use crate::rules::{Move, Roll, Rules, Tiles};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Roll(u8),
    Shut(Tiles),
}

pub(super) struct Actions {
    pub rules: Rules,
    /// The numbers of dice, rising, then every move: by total, and in move order within a total.
    /// Trained agents rely on this numbering.
    pub all: Vec<Action>,
    /// The moves of each outcome, each with its place in `all`.
    moves: Vec<Vec<(Move, usize)>>,
    /// For one die and for all, the outcome of each way in which they can fall.
    outcomes: [Vec<u8>; 2],
}

impl Actions {
    pub fn new(rules: Rules) -> Self {
        // One die is likeliest with a lone tile open. All the dice are likeliest with the higher tile of each
        // column uncovered, which on one row is the full box.
        let higher_uncovered = rules.columns().map(|column| match column.back {
            Some(back) if back.number() > column.front.number() => back.into(),
            _ => column.tiles(),
        });
        let mut dice: Vec<u8> = rules.dice_options(higher_uncovered.collect()).collect();
        dice.extend(rules.ever_rolls_one_die().then_some(1));
        dice.sort_unstable();
        dice.dedup();

        let mut by_key = BTreeMap::new();
        for roll in dice.iter().flat_map(|&count| rules.dice().falls(count)) {
            by_key.entry(rules.roll_key(roll)).or_insert_with(|| {
                let mut moves = Vec::new();
                rules.add_moves(rules.all_tiles(), roll, &mut moves);
                moves
            });
        }
        let mut moves: Vec<Move> = by_key.values().flatten().copied().collect();
        moves.sort_unstable_by_key(|one| (one.tiles.total(), one.order()));
        moves.dedup();

        let numbers: HashMap<Tiles, usize> = moves.iter().map(|one| one.tiles).zip(dice.len()..).collect();
        let numbered = |moves: &Vec<Move>| moves.iter().map(|&one| (one, numbers[&one.tiles])).collect();
        // Dice that these rules never roll have no outcome, and no moves.
        let outcome =
            |roll| by_key.keys().position(|&key| key == rules.roll_key(roll)).unwrap_or(by_key.len()) as u8;
        Self {
            rules,
            all: dice
                .into_iter()
                .map(Action::Roll)
                .chain(moves.iter().map(|one| Action::Shut(one.tiles)))
                .collect(),
            outcomes: [1, rules.dice().count()].map(|count| rules.dice().falls(count).map(outcome).collect()),
            moves: by_key.values().map(numbered).collect(),
        }
    }

    /// Calls `visit` with each action that could follow, and whether it is legal.
    #[inline]
    pub fn each_candidate(&self, turn: &Turn, mut visit: impl FnMut(usize, bool)) {
        match turn.roll {
            _ if turn.over => {}
            Some(roll) => {
                let allows = self.rules.allowing(turn.open);
                self.moves_of(roll).iter().for_each(|&(one, number)| visit(number, allows(one)));
            }
            // At most two actions roll dice, and they come first.
            None => self
                .rules
                .dice_options(turn.open)
                .for_each(|count| visit(usize::from(self.all[0] != Action::Roll(count)), true)),
        }
    }

    /// The action with this number, if it is legal.
    #[inline]
    pub fn legal(&self, turn: &Turn, number: i64) -> Option<Action> {
        let mut found = false;
        self.each_candidate(turn, |candidate, legal| found |= legal & (candidate as i64 == number));
        found.then(|| self.all[number as usize])
    }

    #[inline]
    fn moves_of(&self, roll: Roll) -> &[(Move, usize)] {
        let outcome = self.outcomes[usize::from(roll.count() > 1)][self.rules.dice().way(roll) as usize];
        self.moves.get(usize::from(outcome)).map_or(&[], Vec::as_slice)
    }
}

impl Judge for Actions {
    #[inline]
    fn has_move(&self, open: Tiles, roll: Roll) -> bool {
        let allows = self.rules.allowing(open);
        self.moves_of(roll).iter().fold(false, |any, &(one, _)| any | allows(one))
    }
}
