//! The dice of simulated turns.
//!
//! Each turn has dice of its own, set by the seed and the turn's number alone, so turns can be played in
//! any order, anywhere. One random word gives several rolls: multiplying it by the number of ways leaves
//! a roll in the high half and the remaining rolls in the low half. The few words that would favour some
//! sequence of rolls are passed over, as in Lemire's method.

use crate::dice::Dice;
use crate::random::SplitMix64;

/// Keeps the words that are passed over to fewer than 1 in 256.
const MAX_SEQUENCES: u64 = 1 << 56;

#[derive(Clone, Copy)]
pub(super) struct DiceSource {
    dice_seed: u64,
    choice_seed: u64,
    pub ways: u64,
    pub rolls_per_word: u32,
    /// `ways` to the power `rolls_per_word`.
    sequences: u64,
    least_fair: u64,
}

impl DiceSource {
    pub fn new(dice: Dice, seed: u64) -> Self {
        let ways = u64::from(dice.ways());
        let rolls_per_word = MAX_SEQUENCES.ilog(ways);
        let sequences = ways.pow(rolls_per_word);
        let (dice_seed, choice_seed) = (SplitMix64::word(seed, 0), SplitMix64::word(seed, 1));
        let least_fair = sequences.wrapping_neg() % sequences;
        Self { dice_seed, choice_seed, ways, rolls_per_word, sequences, least_fair }
    }

    /// The word of rolls numbered `index`, from 0, of a turn.
    fn word(&self, turn: u64, index: u32) -> u64 {
        let mut word = [0];
        self.fill(turn, index, &mut word);
        word[0]
    }

    /// The words numbered `index` of the turns from `first` on.
    #[inline(always)]
    pub fn fill(&self, first: u64, index: u32, words: &mut [u64]) {
        let seed = SplitMix64::word(self.dice_seed, index.into());
        let mut generator = SplitMix64::skipping(seed, first);
        for word in words {
            *word = generator.next_word();
            if !self.is_fair(*word) {
                *word = self.in_place_of(*word);
            }
        }
    }

    #[inline(always)]
    fn is_fair(&self, word: u64) -> bool {
        word.wrapping_mul(self.sequences) >= self.least_fair
    }

    #[cold]
    fn in_place_of(&self, unfair: u64) -> u64 {
        let mut spare = SplitMix64 { state: unfair ^ self.dice_seed };
        std::iter::repeat_with(|| spare.next_word())
            .find(|&word| self.is_fair(word))
            .expect("words never end")
    }

    /// Takes the next roll from a word, as the number of the way in which all the dice fall.
    #[inline]
    pub fn take_roll(&self, word: &mut u64) -> u32 {
        let product = u128::from(*word) * u128::from(self.ways);
        *word = product as u64;
        (product >> 64) as u32
    }

    /// A turn's rolls, one after another.
    pub fn rolls(self, turn: u64) -> impl FnMut() -> u32 {
        let (mut word, mut words, mut left) = (0, 0, 0);
        move || {
            if left == 0 {
                (word, words, left) = (self.word(turn, words), words + 1, self.rolls_per_word);
            }
            left -= 1;
            self.take_roll(&mut word)
        }
    }

    /// A turn's randomness for a player who picks moves by chance. It leaves the dice alone.
    pub fn choices(&self, turn: u64) -> SplitMix64 {
        SplitMix64 { state: SplitMix64::word(self.choice_seed, turn) }
    }
}
