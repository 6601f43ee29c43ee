//! A turn as a reinforcement-learning episode.
//!
//! An agent sees an *observation* (which tiles are open, and the dice), picks a numbered [`Action`] from
//! those that a *mask* marks as legal, and gets a *reward*, which is 0 until the turn ends. An [`Episode`] is
//! only a [`Turn`] and its dice, so thousands can be stepped at once; the [`Arena`] holds what they share.

use super::actions::Actions;
use super::{Action, SplitMix64, Turn};
use crate::error::{Error, Result};
use crate::rules::{Roll, Rules, Tiles};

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
    pub turn: Turn,
}

pub struct Arena {
    actions: Actions,
    /// For each row, the bit of each of its tiles.
    bits: [Vec<u32>; 2],
    reward: Reward,
    /// Whether an action is taken unasked wherever there is no other.
    takes_forced: bool,
}

impl Arena {
    pub fn new(rules: Rules, reward: Reward, takes_forced: bool) -> Self {
        let all = rules.all_tiles().bits();
        let bits =
            all.map(|row| (0..u32::BITS).map(|place| 1 << place).filter(|bit| row & bit != 0).collect());
        Self { actions: Actions::new(rules), bits, reward, takes_forced }
    }

    pub fn rules(&self) -> &Rules {
        &self.actions.rules
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions.all
    }

    pub fn observation_len(&self) -> usize {
        self.rules().all_tiles().len() + usize::from(self.rules().dice().count())
    }

    /// An episode cannot end before its first step, so an action that would end it is left to the agent.
    pub fn start(&self, dice: SplitMix64, open: Tiles) -> Episode {
        let mut episode = Episode { dice, turn: Turn::at(open) };
        while let Some(next) = self.after_forced(episode).filter(|next| !next.turn.over) {
            episode = next;
        }
        episode
    }

    /// The action with this number, if it is legal; otherwise why it is not.
    pub fn check(&self, turn: &Turn, number: i64) -> Result<Action> {
        self.actions.legal(turn, number).ok_or_else(|| {
            let mut legal = Vec::new();
            self.actions
                .each_candidate(turn, |candidate, is_legal| legal.extend(is_legal.then_some(candidate)));
            legal.sort_unstable();
            Error::IllegalMove(format!("action {number} is not legal here; the legal actions are {legal:?}"))
        })
    }

    /// An illegal action ends the episode with the worst reward that there is.
    pub fn step(&self, episode: &mut Episode, number: i64) -> Transition {
        let Some(action) = self.actions.legal(&episode.turn, number) else {
            episode.turn.over = true;
            return Transition { reward: self.reward(self.rules().all_tiles()), over: true, illegal: true };
        };
        self.take(episode, action);
        while let Some(next) = self.after_forced(*episode) {
            *episode = next;
        }
        let Turn { open, over, .. } = episode.turn;
        Transition { reward: if over { self.reward(open) } else { 0.0 }, over, illegal: false }
    }

    /// As [`Self::step`], but an episode that is over starts again on its own dice, whatever the action.
    pub fn step_or_restart(&self, episode: &mut Episode, number: i64) -> Transition {
        if episode.turn.over {
            *episode = self.start(episode.dice, self.rules().all_tiles());
            return Transition::default();
        }
        self.step(episode, number)
    }

    /// Fills in zeroed memory: 1 for each open tile, rising, then the face of each die that has been rolled.
    pub fn observe(&self, turn: &Turn, observation: &mut [u8]) {
        let mut faces = observation;
        for (bits, open) in self.bits.iter().zip(turn.open.bits()) {
            let tiles;
            (tiles, faces) = faces.split_at_mut(bits.len());
            tiles.iter_mut().zip(bits).for_each(|(seen, bit)| *seen = (open & bit != 0).into());
        }
        for (die, face) in turn.roll.map_or([0; 4], Roll::padded).into_iter().enumerate() {
            if let Some(seen) = faces.get_mut(die) {
                *seen = face;
            }
        }
    }

    /// Fills in zeroed memory: 1 for each legal action.
    pub fn mask(&self, turn: &Turn, mask: &mut [u8]) {
        self.actions.each_candidate(turn, |number, legal| mask[number] = legal.into());
    }

    fn take(&self, episode: &mut Episode, action: Action) {
        match action {
            Action::Roll(count) => {
                episode.turn.take_roll(&self.actions, episode.dice.roll(self.rules().dice(), count));
            }
            Action::Shut(tiles) => episode.turn.shut(tiles),
        }
    }

    /// The episode after its only legal action, if it has just one and those are taken unasked.
    fn after_forced(&self, mut episode: Episode) -> Option<Episode> {
        if !self.takes_forced {
            return None;
        }
        let (mut count, mut last) = (0, 0);
        self.actions.each_candidate(&episode.turn, |number, legal| {
            if legal {
                (count, last) = (count + 1, number);
            }
        });
        (count == 1).then(|| {
            self.take(&mut episode, self.actions.all[last]);
            episode
        })
    }

    fn reward(&self, open: Tiles) -> f64 {
        match self.reward {
            Reward::MinusScore => 0.0 - self.rules().score(open) as f64,
            Reward::OneForShutting => open.is_empty().into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::{Order, Round};
    use crate::rules::samples::{pick, random_rules};

    #[test]
    fn an_episode_goes_as_a_round_does() {
        let random = &mut SplitMix64 { state: 1 };
        for number in 0..600 {
            let rules = random_rules(random, 1 + number % 7, 1 + number as i64 % 2);
            let arena = Arena::new(rules, Reward::MinusScore, false);
            let mut episode = arena.start(*random, rules.all_tiles());
            let mut round = Round::new(rules, Order::Turns, 1).unwrap();
            while !round.is_over() {
                let Turn { open, roll, .. } = round.turn();
                let allowed: Vec<Action> = match roll {
                    Some(roll) => rules.moves(open, roll).into_iter().map(Action::Shut).collect(),
                    None => rules.dice_options(open).map(Action::Roll).collect(),
                };
                let legal =
                    (0..arena.actions().len() as i64).filter(|&n| arena.check(&episode.turn, n).is_ok());
                let legal: Vec<i64> = legal.collect();
                assert!(legal.iter().all(|&n| allowed.contains(&arena.actions()[n as usize])), "{rules:?}");
                assert_eq!(legal.len(), allowed.len(), "{rules:?}");

                let number = pick(random, &legal);
                let reward = arena.step(&mut episode, number).reward;
                match arena.actions()[number as usize] {
                    Action::Roll(_) => round.roll(episode.turn.roll.unwrap()),
                    Action::Shut(tiles) => {
                        round.shut(&tiles.iter().map(|tile| tile.id().into()).collect::<Vec<_>>())
                    }
                }
                .unwrap();
                assert_eq!(
                    (episode.turn, -reward),
                    (round.turn(), round.scores().iter().sum::<u64>() as f64)
                );
            }
        }
    }
}
