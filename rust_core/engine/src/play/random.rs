//! Seeded randomness. Saved games replay from it, so what it draws may never change.

use crate::rules::{Dice, Roll};

const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// Steele, Lea and Flood's SplitMix64. It is written out here so that no library's update can change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SplitMix64 {
    pub state: u64,
}

impl SplitMix64 {
    /// The word numbered `index`, from 0, of the generator seeded with `seed`.
    pub fn word(seed: u64, index: u64) -> u64 {
        Self::skipping(seed, index).next_word()
    }

    /// The generator seeded with `seed`, after it has given `words` words.
    #[inline]
    pub(crate) fn skipping(seed: u64, words: u64) -> Self {
        Self { state: seed.wrapping_add(words.wrapping_mul(GAMMA)) }
    }

    #[inline]
    pub fn next_word(&mut self) -> u64 {
        self.state = self.state.wrapping_add(GAMMA);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A number below `bound`, each equally likely, by Lemire's multiply-and-reject method.
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.next_word()) * u128::from(bound);
            if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// Rolls `count` of the dice, one after another.
    pub fn roll(&mut self, dice: Dice, count: u8) -> Roll {
        Roll::from_fn(count, |_| self.below(dice.sides().into()) as u8 + 1)
    }
}
