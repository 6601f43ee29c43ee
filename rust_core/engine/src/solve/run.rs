//! A run of neighbouring positions, held in vector registers, and how a move is tried on all of them at once.
//!
//! A move subtracts the same step from every position, so the costs after it are a run too, a little earlier
//! in memory. Adding a *bar*, which is infinite for the positions that the move does not fit, strikes those
//! out.
//!
//! Every operation works lane by lane and in a fixed order, so all instruction sets give the same bits.

use fearless_simd::{f64x8, prelude::*};

pub(super) const RUN_LEN: usize = 32;
const LANES: usize = 8;
const VECTORS: usize = RUN_LEN / LANES;

/// A run at rest, on whole cache lines.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct StoredRun(pub [f64; RUN_LEN]);

impl StoredRun {
    pub const ZEROS: Self = Self([0.0; RUN_LEN]);

    pub fn bar(fits: impl Fn(usize) -> bool) -> Self {
        Self(std::array::from_fn(|lane| if fits(lane) { 0.0 } else { f64::INFINITY }))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Run<S: Simd>(pub [f64x8<S>; VECTORS]);

/// A [`Run`] whose every vector is `$vector`, in which each name stands for that run's own vector.
macro_rules! lanewise {
    (|$($run:ident),+| $vector:expr) => {{
        let mut result = ($($run,)+).0;
        for v in 0..result.0.len() {
            $(let $run = $run.0[v];)+
            result.0[v] = $vector;
        }
        result
    }};
}
pub(super) use lanewise;

impl<S: Simd> Run<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: f64) -> Self {
        Self([f64x8::splat(simd, value); VECTORS])
    }

    /// From the start of `values`.
    #[inline(always)]
    pub fn load(simd: S, values: &[f64]) -> Self {
        let (values, mut run) = (&values[..RUN_LEN], Self::splat(simd, 0.0));
        for v in 0..VECTORS {
            run.0[v] = f64x8::from_slice(simd, &values[v * LANES..][..LANES]);
        }
        run
    }

    #[inline(always)]
    pub fn store(self, kept: &mut StoredRun) {
        for v in 0..VECTORS {
            self.0[v].store_slice(&mut kept.0[v * LANES..][..LANES]);
        }
    }

    /// Whether every lane is 0. None may be negative.
    #[inline(always)]
    pub fn is_zero(self) -> bool {
        let [a, b, c, d] = self.0;
        !((a + b) + (c + d)).simd_gt(0.0).any_true()
    }

    /// Each position that a move fits keeps the lesser of its own cost and that `after` the move.
    #[inline(always)]
    pub fn offer(&mut self, simd: S, after: &[f64], bar: &StoredRun) {
        let (own, after, bar) = (*self, Self::load(simd, after), Self::load(simd, &bar.0));
        *self = lanewise!(|own, after, bar| own.min(after + bar));
    }
}
