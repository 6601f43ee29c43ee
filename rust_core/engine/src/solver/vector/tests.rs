//! Every instruction set that this machine has, against the plain recurrence and against each other.

use super::*;
use crate::{Dice, Matching, OneDie, OneDieWhen, Rules, Scoring, Settings, SplitMix64, Tiles};

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [None];
    lesser.into_iter().flatten().chain([best]).collect()
}

fn pick<T: Copy>(random: &mut SplitMix64, options: &[T]) -> T {
    options[random.below(options.len() as u64) as usize]
}

fn random_rules(random: &mut SplitMix64, size: usize) -> Rules {
    let highest = pick(random, &[size, size.max(12), 24]);
    let mut tiles = Tiles::NONE;
    while tiles.len() < size {
        tiles = tiles.with(random.below(highest as u64) as u8 + 1);
    }
    let (count, sides) = pick(random, &[(1, 6), (1, 24), (2, 6), (2, 6), (2, 12), (3, 4), (3, 8), (4, 6)]);
    let digits = if highest <= 12 { Scoring::Digits } else { Scoring::Sum };
    Rules::new(Settings {
        tiles,
        dice: Dice::new(count, sides).unwrap(),
        one_die: pick(random, &[OneDie::Optional, OneDie::Forced, OneDie::Never]),
        one_die_when: pick(random, &[OneDieWhen::HighShut, OneDieWhen::LowTotal]),
        matching: pick(random, &[Matching::Total, Matching::Total, Matching::OneTile, Matching::EachDie]),
        max_tiles: pick(random, &[None, None, Some(1), Some(3)]),
        scoring: pick(random, &[Scoring::Sum, Scoring::Count, digits]),
        shut_wins: false,
    })
    .unwrap()
}

fn endings(random: &mut SplitMix64, rules: &Rules) -> [Ending; 3] {
    let scores = rules.possible_scores();
    let shut = scores.iter().map(|&score| if score == 0 { -1.0 } else { 0.0 }).collect();
    let jumbled = scores.iter().map(|_| random.below(100) as f64).collect();
    [Ending::Score, Ending::Listed(shut), Ending::Listed(jumbled)]
}

fn plainly(table: &Table, ending: &Ending) -> Vec<f64> {
    let mut costs: Vec<f64> =
        (0..=table.full()).map(|position| ending.cost(table, table.score(position))).collect();
    (1..=table.full()).for_each(|position| solve_position(table, &mut costs, position));
    costs
}

fn check(random: &mut SplitMix64, size: usize) {
    let rules = random_rules(random, size);
    let table = Table::new(rules);
    for ending in endings(random, &rules) {
        let solve = |level, threads| {
            let work = Work { threads: Some(threads), ..Work::UNWATCHED };
            let costs = Costs::solve_on(level, &table, &ending, work).unwrap();
            costs[..table.positions()].iter().map(|cost| cost.to_bits()).collect::<Vec<_>>()
        };
        let bits = solve(Level::fallback(), 1);
        for (&bits, plain) in bits.iter().zip(plainly(&table, &ending)) {
            assert!((f64::from_bits(bits) - plain).abs() <= 1e-13 * plain.abs(), "{rules:?}");
        }
        for level in levels() {
            assert!(solve(level, 2) == bits, "{level:?} differs for {rules:?}");
        }
    }
}

#[test]
fn small_boxes() {
    let random = &mut SplitMix64 { state: 1 };
    (0..400).for_each(|round| check(random, 1 + round % 11));
}

#[test]
fn boxes_of_many_blocks() {
    let random = &mut SplitMix64 { state: 2 };
    [12, 13, 13, 14, 14, 15, 16, 16, 17].into_iter().for_each(|size| check(random, size));
}

#[test]
fn a_watch_can_stop_the_work() {
    let table = Table::new(random_rules(&mut SplitMix64 { state: 3 }, 14));
    let work = Work { threads: None, watch: &|done| done < 0.5 };
    assert_eq!(Costs::solve(&table, &Ending::Score, work).unwrap_err(), crate::Error::Stopped);
}
