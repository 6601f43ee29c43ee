//! The total score of many games.

/// At each step, each end loses totals whose chances add up to less than this.
const NEGLIGIBLE: f64 = 1e-15;

/// The chance of each total from `lowest` up.
pub struct Totals {
    pub lowest: u64,
    pub chances: Vec<f64>,
}

impl Totals {
    /// From the chance of each score from 0 up. The work grows in step with `games` and with the variance.
    pub fn of_games(chances: Vec<f64>, games: u32) -> Self {
        let one = Self { lowest: 0, chances };
        let bits = (0..u32::BITS - games.leading_zeros()).rev();
        bits.fold(Self { lowest: 0, chances: vec![1.0] }, |half, bit| match games >> bit & 1 {
            0 => half.plus(&half),
            _ => half.plus(&half).plus(&one),
        })
    }

    fn plus(&self, other: &Self) -> Self {
        let mut chances = vec![0.0; self.chances.len() + other.chances.len()];
        for (start, own) in self.chances.iter().enumerate() {
            chances[start..].iter_mut().zip(&other.chances).for_each(|(sum, others)| *sum += own * others);
        }
        chances.truncate(chances.len() - negligible(chances.iter().rev()));
        let skipped = chances.drain(..negligible(chances.iter())).len();
        Self { lowest: self.lowest + other.lowest + skipped as u64, chances }
    }
}

/// How many of the first chances can be left out.
fn negligible<'a>(chances: impl Iterator<Item = &'a f64>) -> usize {
    let mut sum = 0.0;
    chances
        .take_while(|&chance| {
            sum += chance;
            sum < NEGLIGIBLE
        })
        .count()
}
