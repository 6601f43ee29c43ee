//! Finding the moves that fit a position without trying each one.
//!
//! A move fits if it fits every column. So the columns are split into two halves, and for each way in which a
//! half can stand, a set of bits says which moves it allows. A position's moves are those that both allow.

use crate::rules::{Column, Move, Rules, Tiles};

pub(super) const WORD_BITS: usize = u64::BITS as usize;

/// Some columns, in every way in which they can stand, in the order of the positions.
#[derive(Debug)]
pub(super) struct Half {
    /// The open tiles, and the sum of what each column's would score alone.
    open: Vec<(Tiles, u64)>,
    /// `words` words for each way.
    allowed: Vec<u64>,
    words: usize,
}

impl Half {
    /// `columns` start with the one that changes fastest. Each move comes with its place among the bits.
    pub fn new(
        rules: &Rules,
        columns: &[Column],
        moves: impl Iterator<Item = (usize, Move)> + Clone,
        words: usize,
    ) -> Self {
        let (mut open, mut allowed) = (vec![(Tiles::NONE, 0)], bits(moves.clone(), words, |_| true));
        for &column in columns {
            let (own, ways) = (column.tiles(), column.open_sets().count());
            let mut more_open = Vec::with_capacity(open.len() * ways);
            let mut more_allowed = Vec::with_capacity(allowed.len() * ways);
            for open_set in column.open_sets() {
                let here = bits(moves.clone(), words, |one| one.within(own).fits(open_set));
                let alone = rules.score(open_set);
                more_open.extend(open.iter().map(|&(others, sum)| (others | open_set, sum + alone)));
                for others in allowed.chunks_exact(words) {
                    more_allowed.extend(others.iter().zip(&here).map(|(others, here)| others & here));
                }
            }
            (open, allowed) = (more_open, more_allowed);
        }
        Self { open, allowed, words }
    }

    pub fn ways(&self) -> u32 {
        self.open.len() as u32
    }

    /// The open tiles with their sum, and the moves that they allow.
    #[inline(always)]
    pub fn at(&self, way: u32) -> ((Tiles, u64), &[u64]) {
        (self.open[way as usize], &self.allowed[way as usize * self.words..][..self.words])
    }
}

/// A bit for each move that passes the test.
pub(super) fn bits(
    moves: impl Iterator<Item = (usize, Move)>,
    words: usize,
    test: impl Fn(Move) -> bool,
) -> Vec<u64> {
    let mut set = vec![0; words];
    moves.for_each(|(place, one)| set[place / WORD_BITS] |= u64::from(test(one)) << (place % WORD_BITS));
    set
}

/// The places of a word's set bits, rising.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}
