//! Finding the moves that fit a position without trying each one.

use crate::table::Position;

/// A set of places in one outcome's list of moves. The longest list, for a total of 24, has 122.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Places(u128);

impl Iterator for Places {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let first = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        first
    }
}

const GROUP_BITS: usize = 6;
const GROUP_SIZE: usize = 1 << GROUP_BITS;

/// For each group of six tiles and each way in which they can stand, the moves that they allow.
#[derive(Clone, Debug)]
pub(crate) struct Fitting(Vec<[u128; GROUP_SIZE]>);

impl Fitting {
    pub fn new(tiles: usize, moves: &[Position]) -> Self {
        let places = |fits: &dyn Fn(Position) -> bool| {
            moves.iter().enumerate().fold(0u128, |set, (place, &shut)| set | u128::from(fits(shut)) << place)
        };
        let group = |first_bit: usize| {
            let mut allowed = [places(&|_| true); GROUP_SIZE];
            for bit in 0..GROUP_BITS {
                let spare_it = places(&|shut| shut >> (first_bit + bit) & 1 == 0);
                let runs = allowed.chunks_mut(1 << bit).step_by(2);
                runs.flatten().for_each(|moves| *moves &= spare_it);
            }
            allowed
        };
        Self((0..tiles).step_by(GROUP_BITS).map(group).collect())
    }

    #[inline]
    pub fn at(&self, position: Position) -> Places {
        let (mut places, mut rest) = (u128::MAX, position as usize);
        for group in &self.0 {
            places &= group[rest % GROUP_SIZE];
            rest >>= GROUP_BITS;
        }
        Places(places)
    }
}
