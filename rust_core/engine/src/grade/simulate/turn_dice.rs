//! The dice of simulated turns.
//!
//! Each turn has dice of its own, set by the seed and the turn's number alone, so turns can be played in
//! any order, anywhere. A turn draws 16-bit pieces, and four neighbouring turns share a random word.
//! Multiplying a piece by the number of ways leaves a roll in the high half, and any further rolls in the low
//! half. The few pieces that would favour some sequence of rolls are passed over, as in Lemire's method.

use crate::play::SplitMix64;
use crate::rules::Dice;

pub(super) const TURNS_PER_WORD: usize = 4;
/// Keeps the pieces that are passed over to fewer than 1 in 32.
const MAX_SEQUENCES: u16 = 1 << 11;
/// An unfair piece is rare, so one vector comparison checks so many, and nearly always finds none.
const PIECES_PER_CHECK: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct DiceSource {
    dice_seed: u64,
    spare_seed: u64,
    choice_seed: u64,
    ways: u16,
    pub rolls_per_piece: u32,
    /// `ways` to the power `rolls_per_piece`.
    sequences: u16,
    least_fair: u16,
}

impl DiceSource {
    pub fn new(dice: Dice, seed: u64) -> Self {
        let ways = dice.ways() as u16;
        let rolls_per_piece = MAX_SEQUENCES.ilog(ways);
        let sequences = ways.pow(rolls_per_piece);
        let [dice_seed, spare_seed, choice_seed] = [0, 1, 2].map(|index| SplitMix64::word(seed, index));
        let least_fair = sequences.wrapping_neg() % sequences;
        Self { dice_seed, spare_seed, choice_seed, ways, rolls_per_piece, sequences, least_fair }
    }

    /// The pieces numbered `index`, from 0, of the turns from `first` on, which starts a word.
    #[inline(always)]
    pub fn fill<const TURNS: usize>(&self, first: u64, index: u64, pieces: &mut [u16; TURNS]) {
        let mut generator =
            SplitMix64::skipping(SplitMix64::word(self.dice_seed, index), first / TURNS_PER_WORD as u64);
        for four in pieces.as_chunks_mut::<TURNS_PER_WORD>().0 {
            let word = generator.next_word();
            *four = [word as u16, (word >> 16) as u16, (word >> 32) as u16, (word >> 48) as u16];
        }
        for (chunk, some) in pieces.chunks_mut(PIECES_PER_CHECK).enumerate() {
            if some.iter().fold(false, |any, &piece| any | !self.is_fair(piece)) {
                self.replace_unfair(first + (chunk * PIECES_PER_CHECK) as u64, index, some);
            }
        }
    }

    #[inline(always)]
    fn is_fair(&self, piece: u16) -> bool {
        piece.wrapping_mul(self.sequences) >= self.least_fair
    }

    #[inline(always)]
    fn replace_unfair(&self, first: u64, index: u64, pieces: &mut [u16]) {
        let places = pieces.iter().enumerate();
        let mut unfair =
            places.fold(0u32, |bits, (place, &piece)| bits | u32::from(!self.is_fair(piece)) << place);
        while unfair != 0 {
            let place = unfair.trailing_zeros();
            let state = SplitMix64::word(self.spare_seed, index) ^ (first + u64::from(place));
            let (mut spare, piece) = (SplitMix64 { state }, &mut pieces[place as usize]);
            while !self.is_fair(*piece) {
                *piece = spare.next_word() as u16;
            }
            unfair &= unfair - 1;
        }
    }

    /// Takes the next roll from a piece, as the number of the way in which all the dice fall.
    #[inline(always)]
    pub fn take_roll(&self, piece: &mut u16) -> u16 {
        let roll = (u32::from(*piece) * u32::from(self.ways)) >> u16::BITS;
        *piece = piece.wrapping_mul(self.ways);
        roll as u16
    }

    /// A turn's rolls, one after another.
    pub fn rolls(self, turn: u64) -> impl FnMut() -> u32 {
        let place = turn % TURNS_PER_WORD as u64;
        let (mut pieces, mut drawn, mut left) = ([0; TURNS_PER_WORD], 0, 0);
        move || {
            if left == 0 {
                self.fill(turn - place, drawn, &mut pieces);
                (drawn, left) = (drawn + 1, self.rolls_per_piece);
            }
            left -= 1;
            self.take_roll(&mut pieces[place as usize]).into()
        }
    }

    /// A turn's randomness for a player who picks moves by chance. It leaves the dice alone.
    pub fn choices(&self, turn: u64) -> SplitMix64 {
        SplitMix64 { state: SplitMix64::word(self.choice_seed, turn) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fair_pieces_give_every_sequence_of_rolls_equally_often() {
        for dice in (1..=4).flat_map(|count| (2..=24).flat_map(move |sides| Dice::new(count, sides))) {
            let source = DiceSource::new(dice, 0);
            let mut times = vec![0; source.sequences.into()];
            for mut piece in (0..=u16::MAX).filter(|&piece| source.is_fair(piece)) {
                let rolls = (0..source.rolls_per_piece).map(|_| source.take_roll(&mut piece));
                times[usize::from(rolls.fold(0, |sequence, roll| sequence * source.ways + roll))] += 1;
            }
            assert!(times[0] > 0 && times.iter().all(|&count| count == times[0]), "{dice:?}");
        }
    }

    #[test]
    fn only_fair_pieces_are_handed_out() {
        let (source, mut pieces) = (DiceSource::new(Dice::new(2, 6).unwrap(), 1), [0; 4096]);
        source.fill(0, 0, &mut pieces);
        assert!(pieces.iter().all(|&piece| source.is_fair(piece)));
    }
}
