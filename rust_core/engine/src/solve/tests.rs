//! The move lists against the rules, and every fast form, on every instruction set, against the plain one.

use std::sync::Arc;

use fearless_simd::Level;

use super::ending::Ending;
use super::walk::{Answer, Player, walk};
use super::{At, Goal, Policy, Solution, Space, costs, follow, plain};
use crate::play::SplitMix64;
use crate::rules::samples::{random_rules, roll};
use crate::rules::{Rules, Tiles};
use crate::{Error, Result, Work, rules};

pub(crate) fn levels() -> Vec<Level> {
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

fn endings(random: &mut SplitMix64, rules: &Rules) -> [Ending; 3] {
    let scores = rules.possible_scores();
    let shut = scores.iter().map(|&score| if score == 0 { -1.0 } else { 0.0 }).collect();
    let jumbled = scores.iter().map(|_| random.below(100) as f64).collect();
    [Ending::Score, Ending::Listed(shut), Ending::Listed(jumbled)]
}

fn plainly(space: &Space, ending: &Ending) -> Vec<f64> {
    let mut costs: Vec<f64> =
        (0..=space.full()).map(|position| ending.cost(space, space.at(position).score())).collect();
    plain::solve_each(space, &mut costs, 1..=space.full(), Work::UNWATCHED).unwrap();
    costs
}

fn check(random: &mut SplitMix64, size: usize, depth: i64) {
    let rules = random_rules(random, size, depth);
    let space = Space::new(rules);
    for ending in endings(random, &rules) {
        let solve = |level, threads| {
            let work = Work { threads: Some(threads), ..Work::UNWATCHED };
            let costs = costs::solve(level, &space, &ending, work).unwrap();
            costs[..space.positions()].iter().map(|cost| cost.to_bits()).collect::<Vec<_>>()
        };
        let bits = solve(Level::fallback(), 1);
        for (&bits, plain) in bits.iter().zip(plainly(&space, &ending)) {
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
    (0..400).for_each(|round| check(random, 1 + round % 11, 1));
}

#[test]
fn boxes_of_many_blocks() {
    let random = &mut SplitMix64 { state: 2 };
    [12, 13, 13, 14, 14, 15, 16, 16, 17].into_iter().for_each(|size| check(random, size, 1));
}

#[test]
fn boxes_of_two_rows() {
    let random = &mut SplitMix64 { state: 3 };
    (0..240).for_each(|round| check(random, 1 + round % 8, 2));
}

#[test]
fn the_listed_moves_are_those_of_the_rules() {
    let random = &mut SplitMix64 { state: 4 };
    for round in 0..200 {
        let rules = random_rules(random, 1 + round % 10, 1 + round as i64 % 2);
        let space = Space::new(rules);
        let positions = [space.full(), random.below(space.positions() as u64) as u32];
        for at in positions.map(|position| space.at(position)) {
            assert_eq!((space.position(at.open), rules.score(at.open)), (at.position, at.score()));
            for roll in at.dice_options().flat_map(|dice| rules.dice().falls(dice)).step_by(5) {
                let listed = at.afters(space.outcome(roll)).map(|after| space.shut(at.position, after));
                assert_eq!(listed.collect::<Vec<Tiles>>(), rules.moves(at.open, roll), "{rules:?}");
            }
        }
    }
}

struct Plainly<'a>(Policy<'a>);

impl Player for Plainly<'_> {
    type DiceChances = Option<(u8, f64)>;

    fn dice(&mut self, at: &At) -> Result<Self::DiceChances> {
        Ok(self.0.dice_at(at).map(|dice| (dice, 1.0)))
    }

    fn answer(&mut self, at: &At, dice: u8, mut give: impl FnMut(Answer) -> Result<()>) -> Result<u32> {
        at.space.outcomes(dice).try_fold(0, |stuck, outcome| match self.0.move_at(at, outcome) {
            Some(after) => give(Answer::to(outcome, dice, after)).map(|()| stuck),
            None => Ok(stuck + outcome.ways(dice)),
        })
    }
}

#[test]
fn the_vector_form_of_a_walk_gives_the_same_bits() {
    let random = &mut SplitMix64 { state: 5 };
    for round in 0..150 {
        let depth = 1 + round as i64 % 2;
        let space =
            Arc::new(Space::new(random_rules(random, 1 + round % if depth == 1 { 11 } else { 7 }, depth)));
        let few_values = space.scores().iter().map(|_| random.below(3) as f64 - 1.0).collect();
        let shut = space.scores().iter().map(|&score| f64::from(score == 0)).collect();
        for goal in [Goal::Score, Goal::Payoffs(shut), Goal::Payoffs(few_values)] {
            let solution = Solution::new(space.clone(), goal, Work::UNWATCHED).unwrap();
            let policy = solution.policy(Work::UNWATCHED).unwrap();
            for start in [space.full(), random.below(space.positions() as u64) as u32] {
                let walked = walk(&space, &mut Plainly(policy), start, Work::UNWATCHED, |_, _, _| Ok(()));
                for level in levels() {
                    let followed = follow::distribution(level, policy, start, Work::UNWATCHED).unwrap();
                    assert_eq!(followed, walked.as_ref().unwrap().by_score, "{level:?}, {:?}", space.rules());
                }
            }
        }
    }
}

#[test]
fn a_roll_may_have_any_number_of_moves() {
    let rules = rules!(tiles = 12, rows = 2, dice = 4);
    let (space, roll) = (Space::new(rules), roll(&[6; 4]));
    let outcome = space.outcome(roll);
    assert!(space.steps(outcome).len() > 1000);
    for at in (0..=space.full()).step_by(9973).map(|position| space.at(position)) {
        assert_eq!(at.afters(outcome).count(), rules.moves(at.open, roll).len());
    }
}

#[test]
fn two_rows_average_what_dan_hathaway_published() {
    let rules = rules!(rows = 2, one_die_when = "low-total", scoring = "front-double");
    let solution = Solution::new(Arc::new(Space::new(rules)), Goal::Score, Work::UNWATCHED).unwrap();
    assert_eq!(format!("{:.3}", solution.value(rules.all_tiles())), "19.427");
}

#[test]
fn a_watch_can_stop_the_work() {
    for rules in [rules!(tiles = 14), rules!(rows = 2), rules!(rows = 2, max_tiles = 2)] {
        let work = Work { threads: None, watch: &|done| done < 0.5 };
        assert_eq!(
            costs::solve(Level::new(), &Space::new(rules), &Ending::Score, work).unwrap_err(),
            Error::Stopped
        );
    }
}
