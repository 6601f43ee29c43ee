//! A seat's dice in one deal. Every player in that seat meets the same faces, so they are drawn only once.

use crate::play::SplitMix64;
use crate::rules::Dice;

/// More than a turn can use: four dice for each of 24 tiles.
const MOST_FACES: usize = 256;

#[derive(Clone)]
pub(super) struct SeatDice {
    pub dice: Dice,
    generator: SplitMix64,
    drawn: u8,
    /// From 0.
    faces: [u8; MOST_FACES],
    /// The way in which all the dice fall if the next face is the one at this place.
    ways: [u16; MOST_FACES],
}

impl SeatDice {
    pub fn new(dice: Dice) -> Self {
        Self { dice, generator: SplitMix64 { state: 0 }, drawn: 0, faces: [0; _], ways: [0; _] }
    }

    pub fn restart(&mut self, state: u64) {
        (self.generator, self.drawn) = (SplitMix64 { state }, 0);
    }

    /// Makes ready every roll that follows at most `used` faces.
    #[inline(always)]
    pub fn draw_past(&mut self, used: u8) {
        let (count, sides) = (self.dice.count(), self.dice.sides());
        while self.drawn < used + count {
            self.faces[usize::from(self.drawn)] = self.generator.below(sides.into()) as u8;
            self.drawn += 1;
            if let Some(first) = self.drawn.checked_sub(count).map(usize::from) {
                let faces = self.faces[first..self.drawn.into()].iter().rev();
                self.ways[first] = faces.fold(0, |way, &face| way * u16::from(sides) + u16::from(face));
            }
        }
    }

    #[inline(always)]
    pub fn way(&self, used: u8) -> u32 {
        self.ways[usize::from(used)].into()
    }
}
