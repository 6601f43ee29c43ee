//! Players outside the engine, in the two forms in which it asks them.

use super::strategy::each_with_moves;
use crate::error::Result;
use crate::rules::{Roll, Tiles};
use crate::solve::At;
use crate::solve::walk::{Answer, Player};

/// A player in a simulation. Its answers must be legal.
pub trait Bot {
    /// Asked before every roll.
    fn choose_dice(&mut self, open: Tiles) -> Result<u8>;
    /// Asked after every roll that has a move.
    fn choose_tiles(&mut self, open: Tiles, roll: Roll) -> Result<Tiles>;
}

/// A player that is graded exactly. It answers with each choice that it may make and the chance that it does.
///
/// The chances add up to 1. A choice is legal, or else forfeits the turn: 0 dice, or no tiles.
pub trait GradedBot {
    fn dice_chances(&mut self, open: Tiles) -> Result<Vec<(u8, f64)>>;
    fn move_chances(&mut self, open: Tiles, roll: Roll) -> Result<Vec<(Tiles, f64)>>;
}

/// A bot sees the faces and may care about them, so it is asked about every way in which they can fall.
impl Player for &mut dyn GradedBot {
    type DiceChances = Vec<(u8, f64)>;

    fn dice(&mut self, at: &At) -> Result<Self::DiceChances> {
        self.dice_chances(at.open)
    }

    fn answer(&mut self, at: &At, dice: u8, mut give: impl FnMut(Answer) -> Result<()>) -> Result<u32> {
        let rules = at.space.rules();
        let ways = f64::from(rules.dice().ways() / u32::from(rules.dice().sides()).pow(dice.into()));
        each_with_moves(at, dice, |outcome| {
            let (key, mut answers) = (rules.roll_key(outcome.roll), Vec::<Answer>::new());
            for roll in rules.dice().falls(dice).filter(|&roll| rules.roll_key(roll) == key) {
                for (tiles, chance) in self.move_chances(at.open, roll)? {
                    let (after, ways) = (at.position - at.space.position(tiles), ways * chance);
                    match answers.iter_mut().find(|answer| answer.after == after) {
                        Some(answer) => answer.ways += ways,
                        None => answers.push(Answer { after, roll, ways }),
                    }
                }
            }
            answers.into_iter().try_for_each(&mut give)
        })
    }
}
