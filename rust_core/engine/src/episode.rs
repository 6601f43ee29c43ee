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
    /// Which of the arena's lists holds the moves of `roll`.
    outcome: usize,
}

/// What the episodes of one game share.
pub struct Arena {
    rules: Rules,
    /// Each tile of the box, by itself.
    tiles: Vec<Tiles>,
    reward: Reward,
    /// The dice choices, rising, then every move of the rules: by total, and in move order within a total.
    actions: Vec<Action>,
    /// The key of each outcome, rising, and the outcome's moves with their action numbers.
    keys: Vec<u32>,
    moves: Vec<Vec<(Tiles, usize)>>,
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
        let (keys, moves) = moves.into_iter().unzip();
        let actions =
            dice.iter().copied().map(Action::Roll).chain(all.iter().copied().map(Action::Shut)).collect();
        Self {
            rules,
            tiles: rules.tiles.iter().map(|tile| Tiles::NONE.with(tile)).collect(),
            reward,
            actions,
            keys,
            moves,
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    pub fn observation_len(&self) -> usize {
        self.tiles.len() + usize::from(self.rules.dice.count())
    }

    pub fn start(&self, dice: SplitMix64) -> Episode {
        self.episode(dice, self.rules.tiles, None, false)
    }

    /// An episode that has come to this point.
    pub fn episode(&self, dice: SplitMix64, open: Tiles, roll: Option<Roll>, over: bool) -> Episode {
        let outcome = roll.and_then(|roll| self.keys.binary_search(&self.rules.roll_key(roll)).ok());
        Episode { dice, open, roll, over, outcome: outcome.unwrap_or(usize::MAX) }
    }

    /// The action with this number, if it is legal; otherwise why it is not.
    pub fn check(&self, episode: &Episode, number: i64) -> Result<Action> {
        self.legal(episode, number).ok_or_else(|| {
            let legal: Vec<i64> =
                (0..self.actions.len() as i64).filter(|&n| self.legal(episode, n).is_some()).collect();
            Error::IllegalMove(format!("action {number} is not legal here; the legal actions are {legal:?}"))
        })
    }

    /// An illegal action ends the episode with the worst reward that there is.
    pub fn step(&self, episode: &mut Episode, number: i64) -> Transition {
        match self.legal(episode, number) {
            None => {
                episode.over = true;
                return Transition { reward: self.reward(self.rules.tiles), over: true, illegal: true };
            }
            Some(Action::Roll(count)) => {
                let roll = episode.dice.roll(self.rules.dice, count);
                *episode = self.episode(episode.dice, episode.open, Some(roll), false);
                let fitting = self.moves(episode).iter().filter(|(shut, _)| episode.open.includes(*shut));
                episode.over = fitting.count() == 0;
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
        let (tiles, faces) = observation.split_at_mut(self.tiles.len());
        let (open, rolled) = (episode.open, episode.roll.map_or([0; 4], Roll::padded));
        tiles.iter_mut().zip(&self.tiles).for_each(|(seen, &tile)| *seen = open.includes(tile).into());
        for (die, face) in rolled.into_iter().enumerate() {
            if let Some(seen) = faces.get_mut(die) {
                *seen = face;
            }
        }
    }

    /// Fills in zeroed memory: 1 for each legal action.
    pub fn mask(&self, episode: &Episode, mask: &mut [u8]) {
        match episode.roll {
            _ if episode.over => {}
            Some(_) => {
                self.moves(episode)
                    .iter()
                    .for_each(|&(shut, number)| mask[number] = episode.open.includes(shut).into());
            }
            // At most two actions roll dice, and they come first.
            None => self.rules.dice_options(episode.open).for_each(|count| {
                mask[usize::from(self.actions[0] != Action::Roll(count))] = 1;
            }),
        }
    }

    fn legal(&self, episode: &Episode, number: i64) -> Option<Action> {
        let action = *self.actions.get(usize::try_from(number).ok()?)?;
        let fits = match (action, episode.roll) {
            (Action::Roll(count), None) => {
                self.rules.dice_options(episode.open).any(|option| option == count)
            }
            (Action::Shut(tiles), Some(_)) => {
                episode.open.includes(tiles)
                    & self.moves(episode).iter().fold(false, |listed, m| listed | (m.0 == tiles))
            }
            _ => false,
        };
        (fits && !episode.over).then_some(action)
    }

    fn moves(&self, episode: &Episode) -> &[(Tiles, usize)] {
        self.moves.get(episode.outcome).map_or(&[], Vec::as_slice)
    }

    fn reward(&self, open: Tiles) -> f64 {
        match self.reward {
            Reward::MinusScore => 0.0 - self.rules.score(open) as f64,
            Reward::OneForShutting => open.is_empty().into(),
        }
    }
}
