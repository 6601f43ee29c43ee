//! A turn as a reinforcement-learning episode: numbered actions, observations, masks and a final reward.

use std::cmp::Reverse;

use crate::dice::Roll;
use crate::error::{Error, Result};
use crate::random::SplitMix64;
use crate::rules::Rules;
use crate::table::{Position, Table};
use crate::tiles::Tiles;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Roll(u8),
    Shut(Tiles),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    MinusScore,
    OneForShutting,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Transition {
    pub reward: f64,
    pub over: bool,
    pub illegal: bool,
}

/// One turn in progress, with the dice that it and its successors draw from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Episode {
    pub dice: SplitMix64,
    pub open: Tiles,
    /// The roll that awaits a move, or that ended the turn.
    pub roll: Option<Roll>,
    pub over: bool,
}

/// What the episodes of one game share.
pub struct Arena {
    table: Table,
    reward: Reward,
    /// The dice choices, rising, then every move of the rules: by total, and in move order within a total.
    actions: Vec<Action>,
    /// For each outcome's key, its moves and their action numbers.
    moves: Vec<(u32, Vec<(Tiles, usize)>)>,
}

impl Arena {
    pub fn new(rules: Rules, reward: Reward) -> Self {
        let table = Table::new(rules);
        // If the one-die rule ever applies, it does with only the lowest tile open.
        let lowest = rules.tiles.iter().take(1).collect();
        let mut dice: Vec<u8> = rules.dice_options(lowest).chain(rules.dice_options(rules.tiles)).collect();
        dice.sort_unstable();
        dice.dedup();
        let outcomes = || dice.iter().flat_map(|&count| table.outcomes(count));
        let tiles = |moves: &[Position]| moves.iter().map(|&shut| table.tiles(shut)).collect::<Vec<_>>();
        let mut all: Vec<Tiles> = outcomes().flat_map(|outcome| tiles(table.all_moves(outcome))).collect();
        all.sort_unstable_by_key(|tiles| (tiles.total(), tiles.len(), Reverse(*tiles)));
        all.dedup();
        let number =
            |shut| (shut, dice.len() + all.iter().position(|&other| other == shut).expect("it is listed"));
        let mut moves: Vec<_> = outcomes()
            .map(|outcome| {
                (
                    rules.roll_key(outcome.roll),
                    tiles(table.all_moves(outcome)).into_iter().map(number).collect(),
                )
            })
            .collect();
        moves.sort_unstable();
        moves.dedup();
        let actions =
            dice.iter().copied().map(Action::Roll).chain(all.iter().copied().map(Action::Shut)).collect();
        Self { table, reward, actions, moves }
    }

    pub fn rules(&self) -> &Rules {
        self.table.rules()
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    pub fn observation_len(&self) -> usize {
        self.rules().tiles.len() + usize::from(self.rules().dice.count())
    }

    pub fn start(&self, dice: SplitMix64) -> Episode {
        Episode { dice, open: self.rules().tiles, roll: None, over: false }
    }

    /// The action with this number, if it is legal; otherwise why it is not.
    pub fn check(&self, episode: &Episode, number: i64) -> Result<Action> {
        self.legal(episode, number).ok_or_else(|| {
            let mut legal = Vec::new();
            self.each_legal(episode, |number| legal.push(number));
            legal.sort_unstable();
            Error::IllegalMove(format!("action {number} is not legal here; the legal actions are {legal:?}"))
        })
    }

    /// An illegal action ends the episode with the worst reward that there is.
    pub fn step(&self, episode: &mut Episode, number: i64) -> Transition {
        match self.legal(episode, number) {
            None => {
                episode.over = true;
                return Transition { reward: self.reward(self.rules().tiles), over: true, illegal: true };
            }
            Some(Action::Roll(count)) => {
                let roll = episode.dice.roll(self.rules().dice, count);
                episode.roll = Some(roll);
                episode.over = !self.moves(roll).iter().any(|&(shut, _)| episode.open.includes(shut));
            }
            Some(Action::Shut(tiles)) => {
                episode.open = episode.open.without(tiles);
                episode.roll = None;
                episode.over = episode.open.is_empty();
            }
        }
        let reward = if episode.over { self.reward(episode.open) } else { 0.0 };
        Transition { reward, over: episode.over, illegal: false }
    }

    /// As [`Self::step`], but an episode that is over starts again on its own dice, whatever the action.
    pub fn step_or_restart(&self, episode: &mut Episode, number: i64) -> Transition {
        if episode.over {
            *episode = self.start(episode.dice);
            return Transition::default();
        }
        self.step(episode, number)
    }

    /// Fills in zeroed memory: 1 for each open tile, rising, then the face of each die that has been rolled.
    pub fn observe(&self, episode: &Episode, observation: &mut [u8]) {
        let Episode { open, roll, .. } = episode;
        let (tiles, faces) = observation.split_at_mut(self.rules().tiles.len());
        tiles
            .iter_mut()
            .zip(self.rules().tiles.iter())
            .for_each(|(seen, tile)| *seen = open.contains(tile).into());
        faces.iter_mut().zip(roll.iter().flat_map(Roll::faces)).for_each(|(seen, &face)| *seen = face);
    }

    /// Fills in zeroed memory: 1 for each legal action.
    pub fn mask(&self, episode: &Episode, mask: &mut [u8]) {
        self.each_legal(episode, |number| mask[number] = 1);
    }

    fn each_legal(&self, episode: &Episode, mut found: impl FnMut(usize)) {
        match episode.roll {
            _ if episode.over => {}
            Some(roll) => {
                let moves = self.moves(roll).iter().filter(|(shut, _)| episode.open.includes(*shut));
                moves.for_each(|&(_, number)| found(number));
            }
            None => {
                let options = self.rules().dice_options(episode.open);
                let numbers =
                    options.filter_map(|count| self.actions.iter().position(|&a| a == Action::Roll(count)));
                numbers.for_each(found);
            }
        }
    }

    fn legal(&self, episode: &Episode, number: i64) -> Option<Action> {
        let mut action = None;
        self.each_legal(episode, |legal| {
            if legal as i64 == number {
                action = Some(self.actions[legal]);
            }
        });
        action
    }

    fn moves(&self, roll: Roll) -> &[(Tiles, usize)] {
        let key = self.rules().roll_key(roll);
        self.moves.binary_search_by_key(&key, |&(key, _)| key).map_or(&[], |index| &self.moves[index].1)
    }

    fn reward(&self, open: Tiles) -> f64 {
        match self.reward {
            Reward::MinusScore => 0.0 - self.rules().score(open) as f64,
            Reward::OneForShutting => open.is_empty().into(),
        }
    }
}
