//! Situations that are solved side by side, against each solved and followed on its own.

use super::*;
use crate::play::SplitMix64;
use crate::rules;
use crate::rules::samples::random_rules;
use crate::solve::Solution;
use crate::solve::tests::levels;

const WORK: Work = Work::UNWATCHED;

/// The chance of each possible score.
fn alone(space: &Arc<Space>, payoffs: Vec<f64>) -> Vec<f64> {
    let solution = Solution::new(space.clone(), Goal::Payoffs(payoffs), WORK).unwrap();
    let mut chances = vec![0.0; space.scores().len()];
    for (score, chance) in solution.distribution(space.rules().all_tiles(), WORK).unwrap() {
        chances[space.rank(score)] = chance;
    }
    chances
}

fn some_rounds(random: &mut SplitMix64, case: usize) -> WinRounds {
    let (size, depth) = if case.is_multiple_of(3) { (1 + case % 5, 2) } else { (1 + case % 8, 1) };
    WinRounds::new(random_rules(random, size, depth), WORK).unwrap()
}

#[test]
fn each_lane_has_the_distribution_of_its_own_goal() {
    let random = &mut SplitMix64 { state: 1 };
    for case in 0..90 {
        let rounds = some_rounds(random, case);
        let (space, graph) = (rounds.space(), Graph::new(&rounds.lowest_score, WORK).unwrap());
        let mut solvers: Vec<_> =
            levels().into_iter().map(|level| (level, BatchSolver::new(&graph).unwrap())).collect();
        let mut payoffs = vec![StoredRun::ZEROS; space.scores().len()];
        // The second batch changes only the higher scores' payoffs. Few different payoffs make many ties.
        for first_changed in [0, random.below(payoffs.len() as u64) as usize] {
            payoffs[first_changed..]
                .fill_with(|| StoredRun(std::array::from_fn(|_| random.below(3) as f64 / 3.0)));
            let lane_of =
                |runs: &[StoredRun], lane: usize| runs.iter().map(|run| run.0[lane]).collect::<Vec<_>>();
            let expected: Vec<_> = (0..RUN_LEN).map(|lane| alone(space, lane_of(&payoffs, lane))).collect();
            for (level, solver) in &mut solvers {
                let chances = solver.distributions(*level, &payoffs);
                let found: Vec<_> = (0..RUN_LEN).map(|lane| lane_of(&chances, lane)).collect();
                assert!(found == expected, "{level:?} differs for {:?}", space.rules());
            }
        }
    }
}

#[test]
fn every_situation_has_the_shares_that_it_would_have_alone() {
    let random = &mut SplitMix64 { state: 2 };
    for case in 0..40 {
        let rounds = some_rounds(random, case);
        let (space, players) = (rounds.space(), 2 + case % 4);
        let unsolved = rounds.unsolved(vec![rounds.situation(players, &[]).unwrap()]);
        // Asking about a later seat first leaves the round partly solved.
        rounds.payoffs(players, &[space.scores()[space.scores().len() / 2]], WORK).unwrap();
        rounds.seat_odds(players, WORK).unwrap();
        for situation in unsolved.into_iter().flatten() {
            let payoffs = (0..space.scores().len()).map(|score| rounds.payoff(situation, score));
            let expected = rounds.mean_shares(situation, alone(space, payoffs.collect()).into_iter());
            assert_eq!(rounds.shares(situation), expected, "{situation:?} of {:?}", space.rules());
        }
    }
}

#[test]
fn a_round_that_was_stopped_can_be_finished() {
    let [stopped, whole] = [(); 2].map(|()| WinRounds::new(rules!(), WORK).unwrap());
    let halfway = Work { threads: None, watch: &|done| done < 0.5 };
    assert_eq!(stopped.seat_odds(5, halfway), Err(Error::Stopped));
    assert_eq!(stopped.seat_odds(5, WORK), whole.seat_odds(5, WORK));
}
