//! A row's moves within itself. Its costs are still changing, so they are shifted in registers: reading them
//! from a little earlier in memory, as a [`crate::solve::run::Run`] does, would wait for every write.

use fearless_simd::{f64x4, mask64x4, prelude::*};

use crate::solve::run::RUN_LEN;

const LANES: usize = 4;
const VECTORS: usize = RUN_LEN / LANES;

/// A row at rest among the costs.
pub(super) type Stored = [f64; RUN_LEN];

/// Written out, and decided while compiling: left to unroll thousands of such loops, the compiler takes minutes.
macro_rules! each_live {
    ($v:ident $(with $bits:expr)? => $body:block) => {
        each_live!(@ $v, [$($bits,)? 0usize][0], $body, 0 1 2 3 4 5 6 7)
    };
    (@ $v:ident, $bits:expr, $body:block, $($n:literal)+) => {$(
        if const { LIVE >> $n & 1 == 1 && $bits & !$n == 0 } {
            let $v: usize = $n;
            $body
        }
    )+};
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

    /// Offers a move that shuts the row's tiles `shut`, where `after` holds the row's costs: each position that
    /// has those tiles open keeps the lesser of its own value and the value after the move.
    #[inline(always)]
    pub fn offer(&mut self, simd: S, shut: u8, after: &Stored) {
        // One unrolled copy for each set of tiles keeps the row in registers.
        macro_rules! unrolled {
            ($($n:literal)+) => {
                match shut % RUN_LEN as u8 {
                    $($n => self.offer_known::<$n>(simd, after),)+
                    _ => unreachable!(),
                }
            };
        }
        unrolled!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
    }

    #[inline(always)]
    fn offer_known<const SHUT: usize>(&mut self, simd: S, after: &Stored) {
        const NO: f64 = f64::INFINITY;
        each_live!(v with SHUT / LANES => {
            let whole = f64x4::from_slice(simd, &after[(v ^ (SHUT / LANES)) * LANES..][..LANES]);
            let no = f64x4::splat(simd, NO);
            let offered = match const { SHUT % LANES } {
                0 => whole,
                1 => no.slide_within_blocks::<1>(whole),
                2 => no.slide::<2>(whole),
                _ => no.slide::<1>(whole),
            };
            self.0[v] = self.0[v].min(offered);
        });
    }
}
