//! A row in vector registers, and how a move is tried on all of it at once.
//!
//! The costs after a move are shifted into place in registers. Reading them from a little earlier in memory,
//! as a [`crate::solve::run::Run`] does, would straddle cache lines and wait for every recent write.

use fearless_simd::{f64x4, mask64x4, prelude::*};

use crate::solve::fitting::ones;
use crate::solve::run::RUN_LEN;

const LANES: usize = 4;
const VECTORS: usize = RUN_LEN / LANES;

/// Every vector of a row.
pub(super) const WHOLE: u8 = u8::MAX;

/// A row at rest among the costs.
pub(super) type Stored = [f64; RUN_LEN];

macro_rules! each_live {
    ($v:ident => $body:block) => {
        for $v in 0..VECTORS {
            if LIVE >> $v & 1 == 1 $body
        }
    };
}

/// Only the vectors whose bit is set in `LIVE` are read, computed or written.
#[derive(Clone, Copy)]
pub(super) struct Row<S: Simd, const LIVE: u8>([f64x4<S>; VECTORS]);

impl<S: Simd, const LIVE: u8> Row<S, LIVE> {
    #[inline(always)]
    pub fn splat(simd: S, value: f64) -> Self {
        Self([f64x4::splat(simd, value); VECTORS])
    }

    #[inline(always)]
    pub fn load(simd: S, stored: &Stored) -> Self {
        let mut row = Self::splat(simd, 0.0);
        each_live!(v => {
            row.0[v] = f64x4::from_slice(simd, &stored[v * LANES..][..LANES]);
        });
        row
    }

    #[inline(always)]
    pub fn store(self, stored: &mut Stored) {
        each_live!(v => {
            self.0[v].store_slice(&mut stored[v * LANES..][..LANES]);
        });
    }

    #[inline(always)]
    pub fn add_times(&mut self, other: Self, times: f64) {
        each_live!(v => {
            self.0[v] += other.0[v] * times;
        });
    }

    #[inline(always)]
    pub fn divide(&mut self, by: f64) {
        each_live!(v => {
            self.0[v] /= by;
        });
    }

    /// Takes `other`'s value wherever this row is infinite.
    #[inline(always)]
    pub fn fill_infinite(&mut self, simd: S, other: &Stored) {
        let other = Self::load(simd, other);
        each_live!(v => {
            self.0[v] = self.0[v].simd_eq(f64::INFINITY).select(other.0[v], self.0[v]);
        });
    }

    /// Takes `other`'s value in each position whose bit is set in `which`.
    #[inline(always)]
    pub fn take(&mut self, simd: S, other: &Stored, which: u32) {
        let other = Self::load(simd, other);
        each_live!(v => {
            let lanes = mask64x4::from_bitmask(simd, u64::from(which >> (v * LANES)));
            self.0[v] = lanes.select(other.0[v], self.0[v]);
        });
    }

    #[inline(always)]
    pub fn keep_lesser(&mut self, simd: S, other: &Stored) {
        self.offer_from::<0>(simd, 0, other);
    }

    /// Offers each `shut` whose bit is set in `moves`.
    #[inline(always)]
    pub fn offer_each(&mut self, simd: S, moves: u32, after: &Stored) {
        // Nearly always there is one move, of one tile or of the lowest and one of the next two.
        match moves.is_power_of_two().then(|| moves.trailing_zeros()) {
            Some(0b00001) => self.offer_from::<1>(simd, 0, after),
            Some(0b00010) => self.offer_from::<2>(simd, 0, after),
            Some(0b00100) => self.offer_from::<0>(simd, 0b001, after),
            Some(0b01000) => self.offer_from::<0>(simd, 0b010, after),
            Some(0b10000) => self.offer_from::<0>(simd, 0b100, after),
            Some(0b10100) => self.offer_from::<0>(simd, 0b101, after),
            Some(0b11000) => self.offer_from::<0>(simd, 0b110, after),
            _ => {
                for shut in ones(moves.into()) {
                    self.offer_several(simd, shut, after);
                }
            }
        }
    }

    /// Offers a move that shuts the row's tiles `shut`, and leads into the row `after`: each position that
    /// has those tiles open keeps the lesser of its own value and the value after the move.
    #[inline(always)]
    pub fn offer(&mut self, simd: S, shut: u8, after: &Stored) {
        // Nearly all shut one tile. A copy for each of those leaves no test of which vectors it fits.
        match shut {
            1 => self.offer_from::<1>(simd, 0, after),
            2 => self.offer_from::<2>(simd, 0, after),
            4 => self.offer_from::<0>(simd, 1, after),
            8 => self.offer_from::<0>(simd, 2, after),
            16 => self.offer_from::<0>(simd, 4, after),
            _ => self.offer_several(simd, shut.into(), after),
        }
    }

    #[inline(always)]
    fn offer_several(&mut self, simd: S, shut: usize, after: &Stored) {
        match shut % LANES {
            0 => self.offer_from::<0>(simd, shut / LANES, after),
            1 => self.offer_from::<1>(simd, shut / LANES, after),
            2 => self.offer_from::<2>(simd, shut / LANES, after),
            _ => self.offer_from::<3>(simd, shut / LANES, after),
        }
    }

    /// The move's tiles are `WITHIN` those that tell a vector's lanes apart, and `across` the vectors.
    #[inline(always)]
    fn offer_from<const WITHIN: usize>(&mut self, simd: S, across: usize, after: &Stored) {
        let no = f64x4::splat(simd, f64::INFINITY);
        each_live!(v => {
            if v & across == across {
                let whole = f64x4::from_slice(simd, &after[(v & !across) * LANES..][..LANES]);
                let offered = match WITHIN {
                    0 => whole,
                    1 => no.slide_within_blocks::<1>(whole),
                    2 => no.slide::<2>(whole),
                    _ => no.slide::<1>(whole),
                };
                self.0[v] = self.0[v].min(offered);
            }
        });
    }
}
