//! How a match of two stands before a turn, and what each score makes of that.

use std::cmp::Ordering;

use crate::solve::Space;

/// Stands for no last round, or for no points limit.
pub const UNLIMITED: i64 = i64::MAX;

/// The terms of a match, apart from its length, which is in the [`Standing`].
#[derive(Clone, Copy, Debug)]
pub struct MatchTerms {
    /// Whether the fewest points win, and not the most rounds.
    pub on_points: bool,
    /// Whether the players change seats after each round.
    pub rotate: bool,
    pub shut_wins_match: bool,
    /// The points that a shut box gives the other player.
    pub shut_penalty: i64,
}

/// A match as the first seat of the present round sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Standing {
    /// The present round included.
    pub rounds_left: i64,
    /// How many more rounds it has won than the second seat, or how many fewer points it has.
    pub lead: i64,
    /// How many more points would bring it to the limit.
    pub to_limit: i64,
}

impl Standing {
    /// Nothing but a shut box can end such a match.
    pub(super) const ENDLESS: Self = Self { rounds_left: UNLIMITED, lead: 0, to_limit: UNLIMITED };

    fn with_points(self, first: i64, second: i64) -> Self {
        let to_limit = if self.to_limit == UNLIMITED { UNLIMITED } else { self.to_limit - first };
        Self { lead: self.lead + second - first, to_limit, ..self }
    }

    /// As the second seat sees it.
    fn swapped(self) -> Self {
        let to_limit = if self.to_limit == UNLIMITED { UNLIMITED } else { self.to_limit - self.lead };
        Self { lead: -self.lead, to_limit, ..self }
    }

    /// For the seat that is nearer to the limit.
    fn least_to_limit(self) -> i64 {
        self.to_limit.min(self.swapped().to_limit)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Seat {
    /// The first seat's points are in the standing, and its score is of no further interest.
    Second,
    /// The first seat made this score, which is to be beaten.
    SecondAgainst(u64),
    First,
}

/// All that matters to the player who is about to take a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Situation {
    pub standing: Standing,
    pub seat: Seat,
}

impl Situation {
    /// How far the end is. Every score leads to a lower stage, except that a shut box can keep a match at its
    /// stage if the rounds are unlimited.
    pub fn stage(self) -> (i64, i64) {
        match self.standing {
            Standing { rounds_left: UNLIMITED, to_limit, .. } => {
                (UNLIMITED, to_limit.saturating_add(self.standing.swapped().to_limit))
            }
            Standing { rounds_left, .. } => (rounds_left, i64::from(self.seat == Seat::First)),
        }
    }
}

/// What a score leads to, for the player who makes it.
#[derive(Clone, Copy)]
pub(super) enum Next {
    /// The match is over, and this is the player's share of it.
    Over(f64),
    OwnTurn(Situation),
    OtherTurn(Situation),
}

/// Applies the terms of a match to the scores of a box.
pub(super) struct Scorer {
    terms: MatchTerms,
    /// Whether a shut box in the first seat leaves the second no turn.
    shut_ends_round: bool,
    /// The most that one round can change the lead or add to anyone's points.
    most_in_a_round: i64,
}

impl Scorer {
    pub fn new(space: &Space, terms: MatchTerms) -> Self {
        let full_box = space.rules().score(space.rules().all_tiles()) as i64;
        let most_in_a_round = if terms.on_points { full_box + terms.shut_penalty } else { 1 };
        Self { terms, shut_ends_round: space.rules().wins_at_once(0), most_in_a_round }
    }

    /// The first seat's share of a [`Standing::ENDLESS`] match, in which both play only to shut the box.
    pub fn endless_share(&self, shut_chance: f64) -> f64 {
        let both_miss = (1.0 - shut_chance).powi(2);
        match (self.shut_ends_round, self.terms.rotate) {
            (false, _) => 0.5,
            (true, false) => 1.0 / (2.0 - shut_chance),
            (true, true) => (shut_chance + both_miss) / (1.0 + both_miss),
        }
    }

    /// Forgets what can no longer affect the result, so that situations that play alike are equal.
    #[inline(always)]
    pub fn situation(&self, mut standing: Standing, seat: Seat) -> Situation {
        if standing.least_to_limit() <= 0 {
            standing.rounds_left = 1;
        }
        let most_to_come = standing.rounds_left.saturating_mul(self.most_in_a_round);
        if standing.rounds_left == 1 || standing.least_to_limit() > most_to_come {
            standing.to_limit = UNLIMITED;
        }
        if standing.to_limit == UNLIMITED {
            let safe_lead =
                if standing.rounds_left == UNLIMITED { 0 } else { most_to_come.saturating_add(1) };
            standing.lead = standing.lead.clamp(-safe_lead, safe_lead);
        }
        Situation { standing, seat }
    }

    #[inline(always)]
    pub fn after(&self, Situation { standing, seat }: Situation, score: u64) -> Next {
        let MatchTerms { on_points, shut_wins_match, shut_penalty, .. } = self.terms;
        let (points, penalty) = (score as i64, if score == 0 { shut_penalty } else { 0 });
        let won_by = |rounds: i64| Standing { lead: standing.lead + rounds, ..standing };
        match seat {
            Seat::First if score == 0 && self.shut_ends_round => match (shut_wins_match, on_points) {
                (true, _) => Next::Over(1.0),
                (false, true) => self.end_round(standing.with_points(0, penalty), true),
                (false, false) => self.end_round(won_by(1), true),
            },
            // Only another shut box can share the match, just as if this round were all of it.
            Seat::First if score == 0 && shut_wins_match => Next::OtherTurn(Situation {
                standing: Standing { rounds_left: 1, ..Standing::ENDLESS },
                seat: Seat::SecondAgainst(0),
            }),
            Seat::First if on_points => {
                Next::OtherTurn(self.situation(standing.with_points(points, penalty), Seat::Second))
            }
            Seat::First => Next::OtherTurn(Situation { standing, seat: Seat::SecondAgainst(score) }),
            _ if score == 0 && shut_wins_match && seat != Seat::SecondAgainst(0) => Next::Over(1.0),
            Seat::Second => self.end_round(standing.with_points(penalty, points), false),
            Seat::SecondAgainst(first) => self.end_round(won_by(score.cmp(&first) as i64), false),
        }
    }

    /// `standing` has the round's result in it, and `by_first` says which seat took the last turn.
    #[inline(always)]
    fn end_round(&self, mut standing: Standing, by_first: bool) -> Next {
        if standing.rounds_left == 1 || standing.least_to_limit() <= 0 {
            return Next::Over(match (standing.lead.cmp(&0), by_first) {
                (Ordering::Equal, _) => 0.5,
                (Ordering::Greater, true) | (Ordering::Less, false) => 1.0,
                _ => 0.0,
            });
        }
        standing.rounds_left -= i64::from(standing.rounds_left != UNLIMITED);
        let next = self.situation(if self.terms.rotate { standing.swapped() } else { standing }, Seat::First);
        if by_first == self.terms.rotate { Next::OtherTurn(next) } else { Next::OwnTurn(next) }
    }
}
