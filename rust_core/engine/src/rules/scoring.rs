//! What the open tiles score, and what a shut box wins.

use super::field::{Field, Kind, Worded, worded, yes_or_no};
use super::{Rules, Tiles};
use crate::words::counted;

/// Above this, a "digits" score would be too long for a float to hold exactly.
const HIGHEST_DIGITS_TILE: u8 = 12;

worded!(
    /// Under each, shutting a tile lowers the score, and a shut box scores 0.
    Scoring {
        Sum = "sum", "The sum of tiles";
        Count = "count", "The count of tiles";
        Digits = "digits", "The tiles as digits";
        FrontDouble = "front-double", "The sum, front tiles twice";
    }
);

pub(super) const SCORING: Field = Field {
    name: "scoring",
    label: "The score is",
    help: "What the open tiles score: sum, count, digits or front-double.",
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
    sentences: |rules| vec![format!("Your score is {}.", rules.score_in_words())],
    ..Field::DEFAULTS
};

pub(super) const SHUT_WINS: Field = Field {
    name: "shut_wins",
    label: "Shutting the box wins the round at once",
    help: "Shutting the box ends the round at once.",
    takes: &[Kind::Switch],
    choices: yes_or_no,
    get: |settings| settings.shut_wins.into(),
    set: |settings, value| value.switch().map(|on| settings.shut_wins = on),
    sentences: |rules| {
        vec![String::from(match rules.settings.shut_wins {
            true => {
                "Shutting the box wins the round at once; otherwise the lowest score wins, and a tie is shared."
            }
            false => "The lowest score wins the round, and a tie is shared.",
        })]
    },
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

    /// How these tiles come to their score: "2 + 8", "3 tiles open".
    pub fn score_working(&self, open: Tiles) -> String {
        let (front, back) = (open.front(), open.back());
        match self.settings.scoring {
            _ if open.is_empty() => "No tiles open".into(),
            Scoring::Count => format!("{} open", counted(open.len(), "tile")),
            Scoring::Digits => format!("{} as digits", open.listed()),
            Scoring::FrontDouble if !front.is_empty() => {
                let twice = if front.len() > 1 { format!("2 × ({front})") } else { format!("2 × {front}") };
                if back.is_empty() { twice } else { format!("{twice} + {back}") }
            }
            _ => open.to_string(),
        }
    }

    fn score_in_words(&self) -> String {
        let covered = if self.has_back_row() { ", covered or not" } else { "" };
        match self.settings.scoring {
            Scoring::Sum => format!("the sum of the open tiles{covered}"),
            Scoring::Count => format!("the number of open tiles{covered}"),
            Scoring::FrontDouble => {
                format!("the sum of the open tiles{covered}, with front tiles counted twice")
            }
            Scoring::Digits => {
                let example: Tiles = self.all_tiles().iter().step_by(3).collect();
                let (tiles, score) = (example.listed(), self.score(example));
                format!("the open tiles read as one number, lowest first: leaving {tiles} scores {score}")
            }
        }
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
        assert_eq!(rules!(rows = 2, scoring = "front-double").score_working(open), "2 × 1 + b3 + b9");
        assert_eq!(rules!(tiles = 12, scoring = "digits").score(tiles(&[3, 7, 9, 11])), 37911);
    }

    #[test]
    fn no_score_needs_a_front_tile_without_the_one_behind_it() {
        assert_eq!(rules!(tiles = &[1, 5][..], rows = 2).possible_scores(), [0, 1, 5, 6, 7, 11, 12]);
    }
}
