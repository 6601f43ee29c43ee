//! The simple rule, "fewest tiles, highest first", held against perfect play wherever any play can lead.

use crate::error::Result;
use crate::rules::{Roll, Tiles};
use crate::solve::walk::Sum;
use crate::solve::{At, Outcome, Policy, Position, Values};
use crate::work::{Work, zeros};

/// A position with a roll that has several moves. Other rolls with the same moves count with it.
#[derive(Clone, Copy, Debug)]
pub struct MoveChoice {
    pub open: Tiles,
    pub roll: Roll,
    /// That a turn played by the simple rule comes to it.
    pub chance: f64,
    /// What the simple rule's move loses. Exactly 0 if that move is best.
    pub cost: f64,
}

/// A position in which one die may be rolled, and it matters whether it is.
#[derive(Clone, Copy, Debug)]
pub struct DiceChoice {
    pub open: Tiles,
    pub one_is_better: bool,
    pub at_stake: f64,
}

#[derive(Debug, Default)]
pub struct Survey {
    /// Of the choices of tiles met by following the rule, the share where it is best, if any are met.
    pub share_best: Option<f64>,
    /// The choices that it gets wrong, those that cost it most in the long run first.
    pub exceptions: Vec<MoveChoice>,
    /// The commonest choices that it gets right.
    pub ordinary: Vec<MoveChoice>,
    /// Where shutting more tiles than needed gains most, if it ever does.
    pub more_tiles_example: Option<MoveChoice>,
    pub dice_choices: Vec<DiceChoice>,
}

/// Keeps the `keep` choices with the highest `merit` that it is offered.
struct Leaders {
    choices: Vec<MoveChoice>,
    keep: usize,
    merit: fn(&MoveChoice) -> (f64, f64),
    /// What the last of the leaders had when they were last counted.
    to_beat: (f64, f64),
}

impl Leaders {
    fn new(keep: usize, merit: fn(&MoveChoice) -> (f64, f64)) -> Self {
        Self { choices: Vec::new(), keep, merit, to_beat: (-1.0, -1.0) }
    }

    fn offer(&mut self, choice: MoveChoice) {
        if (self.merit)(&choice) > self.to_beat {
            self.choices.push(choice);
            if self.choices.len() > 2 * self.keep {
                self.cut();
                self.to_beat = self.choices.last().map_or(self.to_beat, self.merit);
            }
        }
    }

    fn cut(&mut self) {
        let merit = self.merit;
        self.choices.sort_by(|a, b| merit(b).partial_cmp(&merit(a)).expect("chances and costs are numbers"));
        self.choices.truncate(self.keep);
    }

    fn finish(mut self) -> Vec<MoveChoice> {
        self.cut();
        self.choices
    }
}

/// Lists at most `keep` exceptions and as many ordinary choices.
pub fn survey(perfect: Policy, keep: usize, work: Work) -> Result<Survey> {
    let (space, values) = (perfect.space(), perfect.values);
    let mut survey = Survey::default();
    let mut exceptions = Leaders::new(keep, |choice| (choice.chance * choice.cost, choice.cost));
    let mut ordinary = Leaders::new(keep, |choice| (choice.chance, 0.0));
    let (mut met, mut met_right) = (Sum::default(), Sum::default());
    // For each position: whether any play reaches it, and the chance that the simple rule does.
    let (mut possible, mut chances) = (zeros::<bool>(space.positions())?, zeros::<f64>(space.positions())?);
    (possible[space.full() as usize], chances[space.full() as usize]) = (true, 1.0);
    let mut offers = Vec::new();

    for position in (1..=space.full()).rev() {
        if position % (1 << 12) == 0 {
            work.report(1.0 - f64::from(position) / f64::from(space.full()))?;
        }
        if !possible[position as usize] {
            continue;
        }
        let at = space.at(position);
        survey.dice_choices.extend(dice_choice(values, &at));
        list_offers(&at, &mut offers);
        for offer in &offers {
            let chance =
                chances[position as usize] * f64::from(offer.ways) / f64::from(space.rules().dice().ways());
            chances[offer.first as usize] += chance;
            let (mut least, mut count) = (f64::INFINITY, 0);
            for after in at.afters(offer.outcome) {
                possible[after as usize] = true;
                (least, count) = (least.min(values.cost(after)), count + 1);
            }
            if count == 1 {
                continue;
            }
            let cost = values.loss(values.cost(offer.first), least);
            let choice = MoveChoice { open: at.open, roll: offer.roll, chance, cost };
            met.add(chance);
            if cost == 0.0 {
                met_right.add(chance);
                ordinary.offer(choice);
                continue;
            }
            exceptions.offer(choice);
            if survey.more_tiles_example.is_none_or(|best| cost > best.cost)
                && needs_more_tiles(values, &at, offer, least)
            {
                survey.more_tiles_example = Some(choice);
            }
        }
    }
    survey.share_best = (met.total() > 0.0).then(|| met_right.total() / met.total());
    Ok(Survey { exceptions: exceptions.finish(), ordinary: ordinary.finish(), ..survey })
}

/// One list of moves that a position can offer.
struct Offer<'a> {
    outcome: &'a Outcome,
    roll: Roll,
    /// Where the simple rule's move leads.
    first: Position,
    /// In how many ways the simple player's dice give it.
    ways: u32,
}

fn list_offers<'a>(at: &At<'a>, offers: &mut Vec<Offer<'a>>) {
    offers.clear();
    let plain_dice = at.space.rules().plain_dice(at.open);
    for dice in at.dice_options() {
        for outcome in at.space.outcomes(dice) {
            let Some(first) = at.afters(outcome).next() else { continue };
            let ways = if Some(dice) == plain_dice { outcome.ways(dice) } else { 0 };
            let same =
                |offer: &&mut Offer| offer.first == first && at.afters(offer.outcome).eq(at.afters(outcome));
            match offers.iter_mut().find(same) {
                Some(offer) => offer.ways += ways,
                None => offers.push(Offer { outcome, roll: outcome.roll_of(dice), first, ways }),
            }
        }
    }
}

/// Whether the best move, which costs `least`, beats all of those with the fewest tiles.
fn needs_more_tiles(values: &Values, at: &At, offer: &Offer, least: f64) -> bool {
    let left = |after| at.space.tiles(after).len();
    let mut fewest = at.afters(offer.outcome).take_while(|&after| left(after) == left(offer.first));
    !fewest.any(|after| values.tied(values.cost(after), least))
}

fn dice_choice(values: &Values, at: &At) -> Option<DiceChoice> {
    let mut options = at.dice_options();
    let [all, one] = [options.next()?, options.next()?].map(|dice| values.cost_of_rolling(at, dice));
    (!values.tied(one, all)).then(|| DiceChoice {
        open: at.open,
        one_is_better: one < all,
        at_stake: (one - all).abs(),
    })
}
