//! A row: the 32 positions that differ only in the five highest tiles, held in vector registers.
//!
//! Every operation works lane by lane and in a fixed order, so all instruction sets give the same bits.

use fearless_simd::{f64x4, mask64x4, prelude::*};

pub(super) const ROW_BITS: u32 = 5;
pub(in crate::solve) const ROW_LEN: usize = 1 << ROW_BITS;
const LANES: usize = 4;
const VECTORS: usize = ROW_LEN / LANES;

/// A row at rest in the table.
pub(super) type Stored = [f64; ROW_LEN];

macro_rules! each_live {
    ($v:ident => $body:block) => {
        for $v in 0..VECTORS {
            if LIVE >> $v & 1 == 1 $body
        }
    };
}

/// Only the vectors whose bit is set in `LIVE` are read, computed or written.
#[derive(Clone, Copy)]
pub(super) struct Row<S: Simd, const LIVE: u8 = 0xff>([f64x4<S>; VECTORS]);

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

    /// Offers a move that shuts the row's tiles `shut`, and leads into the row `after`: each position that
    /// has those tiles open keeps the lesser of its own value and the value after the move.
    #[inline(always)]
    pub fn offer(&mut self, simd: S, shut: u8, after: &Stored) {
        // One unrolled copy for each set of tiles keeps the row in registers.
        macro_rules! unrolled {
            ($($n:literal)+) => {
                match shut % ROW_LEN as u8 {
                    $($n => self.offer_known::<$n>(simd, after),)+
                    _ => unreachable!(),
                }
            };
        }
        if shut == 0 {
            self.offer_known::<0>(simd, after);
        } else {
            unrolled!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
        }
    }

    #[inline(always)]
    fn offer_known<const SHUT: usize>(&mut self, simd: S, after: &Stored) {
        const NO: f64 = f64::INFINITY;
        let across = SHUT / LANES;
        each_live!(v => {
            if v & across == across {
                let whole = f64x4::from_slice(simd, &after[(v ^ across) * LANES..][..LANES]);
                let no = f64x4::splat(simd, NO);
                let offered = match SHUT % LANES {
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
