//! What the open tiles score, and what a shut box wins.

use super::field::{Field, Kind, Worded, worded, yes_or_no};
use super::{Rules, Tiles};

/// Above this, a "digits" score would be too long for a float to hold exactly.
const HIGHEST_DIGITS_TILE: u8 = 12;

worded!(
    /// Under each, shutting a tile lowers the score, and a shut box scores 0.
    Scoring {
        Sum = "sum",
        Count = "count",
        Digits = "digits",
        FrontDouble = "front-double",
    }
);

pub(super) const SCORING: Field = Field {
    name: "scoring",
    takes: &[Kind::Word],
    choices: Scoring::choices,
    get: |settings| settings.scoring.word().into(),
    set: |settings, value| Scoring::read(value).map(|scoring| settings.scoring = scoring),
    conflict: |settings| match (settings.scoring, settings.tiles.highest()) {
        (Scoring::Digits, _) if settings.has_back_row() => {
            Some("\"digits\" scoring needs one row of tiles".into())
        }
        (Scoring::Digits, highest) if highest > HIGHEST_DIGITS_TILE => {
            Some(format!("\"digits\" scoring covers tile numbers up to {HIGHEST_DIGITS_TILE}, not {highest}"))
        }
        _ => None,
    },
    ..Field::DEFAULTS
};

pub(super) const SHUT_WINS: Field = Field {
    name: "shut_wins",
    takes: &[Kind::Switch],
    choices: yes_or_no,
    get: |settings| settings.shut_wins.into(),
    set: |settings, value| value.switch().map(|on| settings.shut_wins = on),
    ..Field::DEFAULTS
};

impl Rules {
    pub fn score(&self, open: Tiles) -> u64 {
        match self.settings.scoring {
            Scoring::Sum => open.total().into(),
            Scoring::Count => open.len() as u64,
            Scoring::FrontDouble => (open.total() + open.front().total()).into(),
            Scoring::Digits => open
                .iter()
                .map(|tile| u64::from(tile.number()))
                .fold(0, |read, number| read * if number < 10 { 10 } else { 100 } + number),
        }
    }

    /// Whether a turn with this score ends the round, whoever is still to play.
    pub(crate) fn wins_at_once(&self, score: u64) -> bool {
        self.settings.shut_wins && score == 0
    }

    /// Whether a score is the sum of what each open tile would score alone.
    pub(crate) fn scores_add_up(&self) -> bool {
        self.settings.scoring != Scoring::Digits
    }

    /// The score of every position, rising and without repeats.
    pub fn possible_scores(&self) -> Vec<u64> {
        // One position for each score is enough when scores add up.
        let mut positions = vec![(0, Tiles::NONE)];
        for column in self.columns() {
            for index in 0..positions.len() {
                for open_set in column.open_sets().skip(1) {
                    let open = positions[index].1 | open_set;
                    positions.push((self.score(open), open));
                }
            }
            positions.sort_unstable();
            if self.scores_add_up() {
                positions.dedup_by_key(|(score, _)| *score);
            }
        }
        let mut scores: Vec<u64> = positions.into_iter().map(|(score, _)| score).collect();
        scores.dedup();
        scores
    }
}

#[cfg(test)]
mod tests {
    use crate::rules;
    use crate::rules::samples::tiles;

    #[test]
    fn each_way_of_scoring() {
        let open = tiles(&[1, 103, 109]);
        let scores =
            ["sum", "count", "front-double"].map(|word| rules!(rows = 2, scoring = word).score(open));
        assert_eq!(scores, [13, 3, 14]);
        assert_eq!(rules!(tiles = 12, scoring = "digits").score(tiles(&[3, 7, 9, 11])), 37911);
    }

    #[test]
    fn no_score_needs_a_front_tile_without_the_one_behind_it() {
        assert_eq!(rules!(tiles = &[1, 5][..], rows = 2).possible_scores(), [0, 1, 5, 6, 7, 11, 12]);
    }
}
