//! Which sets of numbers suit a roll.

use super::field::{Checked, Field, Kind, Value, Worded, numbers, worded};
use super::{Roll, Rules, Settings, Tiles};

/// Products of larger dice, or sums of more tiles, would give a roll many thousands of moves.
const MOST_SIDES_FOR_TARGETS: i64 = 6;
const HIGHEST_TILE_FOR_TARGETS: u8 = 12;

worded!(Matching {
    Total = "total",
    OneTile = "one-tile",
    EachDie = "each-die",
    Either = "either",
});

pub(super) const MATCHING: Field = Field {
    name: "matching",
    takes: &[Kind::Word],
    choices: Matching::choices,
    get: |settings| settings.matching.word().into(),
    set: |settings, value| Matching::read(value).map(|matching| settings.matching = matching),
    ..Field::DEFAULTS
};

worded!(Target {
    Sum = "sum",
    Difference = "difference",
    Product = "product",
});

/// A bit for each [`Target`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Targets(u8);

impl Targets {
    pub const SUM: Self = Self(1 << Target::Sum as u8);

    fn iter(self) -> impl Iterator<Item = Target> {
        Target::ALL.iter().map(|&(target, _)| target).filter(move |&target| self.0 >> target as u8 & 1 == 1)
    }

    fn value(self) -> Value {
        Value::Words(self.iter().map(|target| target.word().into()).collect())
    }

    fn read(value: &Value) -> Checked<Self> {
        let add = |bits: u8, word: &Value| Target::read(word).map(|target| bits | 1 << target as u8);
        match value {
            Value::Words(words) if words.is_empty() => Err("must hold at least one target".into()),
            Value::Words(words) => words.iter().try_fold(0, |bits, word| add(bits, &word.as_str().into())),
            word => add(0, word),
        }
        .map(Self)
    }

    fn choices() -> Vec<Value> {
        [0b001, 0b101, 0b011, 0b111, 0b100, 0b010, 0b110].map(Self).map(Self::value).into()
    }
}

pub(super) const TARGETS: Field = Field {
    name: "targets",
    takes: &[Kind::Word, Kind::Words],
    choices: Targets::choices,
    get: |settings| settings.targets.value(),
    set: |settings, value| Targets::read(value).map(|targets| settings.targets = targets),
    conflict: |settings| {
        let need = if settings.targets == Targets::SUM { None } else { lacking_for_targets(settings) }?;
        Some(format!("targets other than the sum need {need}"))
    },
    matters: |rules| lacking_for_targets(&rules.settings).is_none(),
};

fn lacking_for_targets(settings: &Settings) -> Option<String> {
    if settings.has_back_row() {
        Some("one row of tiles".into())
    } else if settings.matching != Matching::Total {
        Some(format!("\"total\" matching, not {:?}", settings.matching.word()))
    } else if settings.dice != 2 || settings.sides > MOST_SIDES_FOR_TARGETS {
        Some(format!("two dice of at most {MOST_SIDES_FOR_TARGETS} sides"))
    } else if settings.tiles.highest() > HIGHEST_TILE_FOR_TARGETS {
        Some(format!("tile numbers up to {HIGHEST_TILE_FOR_TARGETS}, not {}", settings.tiles.highest()))
    } else {
        None
    }
}

pub(super) const MAX_TILES: Field = Field {
    name: "max_tiles",
    takes: &[Kind::Nothing, Kind::Number],
    choices: || [vec![Value::Nothing], numbers(1..=6)].concat(),
    get: |settings| settings.max_tiles.into(),
    set: |settings, value| value.optional(Value::at_least_one).map(|most| settings.max_tiles = most),
    matters: |rules| rules.settings.matching != Matching::OneTile,
    ..Field::DEFAULTS
};

impl Rules {
    /// What the tiles of a move may add up to, rising. None where moves are not sums.
    pub fn sums(&self, roll: Roll) -> impl Iterator<Item = u8> + Clone + use<> {
        let of = |target| match (target, roll.faces()) {
            (Target::Difference, &[first, second]) => first.abs_diff(second),
            (Target::Product, &[first, second]) => first * second,
            _ => roll.total(),
        };
        let mut left = match self.settings.matching {
            Matching::Total => {
                self.settings.targets.iter().fold(0u64, |sums, target| sums | 1 << of(target)) & !1
            }
            _ => 0,
        };
        std::iter::from_fn(move || {
            let sum = (left != 0).then(|| left.trailing_zeros() as u8)?;
            left &= left - 1;
            Some(sum)
        })
    }

    pub(super) fn moves_are_sums(&self) -> bool {
        self.settings.matching == Matching::Total
    }

    /// Whether the tiles of a move add up to the total of the dice, whatever their faces.
    pub(super) fn matches_by_total(&self) -> bool {
        self.moves_are_sums() && self.settings.targets == Targets::SUM
    }

    /// Whether every set of tiles that adds up to the total suits a roll.
    pub(crate) fn takes_any_sum(&self) -> bool {
        self.matches_by_total() && self.few_enough(self.all_tiles())
    }

    /// Calls `found` once with each set of tiles from `pool` whose numbers suit the roll.
    pub(super) fn each_match(&self, pool: Tiles, roll: Roll, mut found: impl FnMut(Tiles)) {
        let mut offer = |tiles: Tiles| {
            if self.few_enough(tiles) {
                found(tiles);
            }
        };
        let matching = self.settings.matching;
        if matching == Matching::Total {
            return self.sums(roll).for_each(|sum| each_sum_in_both_rows(pool, sum, &mut offer));
        }
        let total = Tiles::showing(roll.total());
        let faces: Tiles = roll.faces().iter().map(|&face| Tiles::showing(face)).collect();
        let alone = if matching == Matching::EachDie { total } else { total | faces };
        alone.iter().for_each(|number| each_showing(pool, number.into(), Tiles::NONE, &mut offer));
        if matching != Matching::OneTile && roll.count() > 1 && faces.len() == roll.faces().len() {
            each_showing(pool, faces, Tiles::NONE, &mut offer);
        }
    }

    pub(super) fn few_enough(&self, tiles: Tiles) -> bool {
        self.settings.max_tiles.is_none_or(|most| tiles.len() as i64 <= most)
    }
}

/// Calls `found` with `taken` and each set of tiles from `pool` that shows just these numbers.
fn each_showing(pool: Tiles, numbers: Tiles, taken: Tiles, found: &mut impl FnMut(Tiles)) {
    let Some(number) = numbers.last().map(Tiles::from) else { return found(taken) };
    for tile in (pool & (number | number.in_other_row())).iter() {
        each_showing(pool, numbers.without(number), taken | tile.into(), found);
    }
}

/// Calls `found` with each set of tiles from `pool` that adds up to `sum`.
fn each_sum_in_both_rows(pool: Tiles, sum: u8, found: &mut impl FnMut(Tiles)) {
    let behind = pool.back().in_other_row();
    each_sum(pool.front(), sum, Tiles::NONE, found);
    if !behind.is_empty() {
        each_sum(behind, sum, Tiles::NONE, &mut |back| found(back.in_other_row()));
        for part in 1..sum {
            each_sum(behind, part, Tiles::NONE, &mut |back| {
                each_sum(pool.front(), sum - part, back.in_other_row(), found);
            });
        }
    }
}

/// Calls `found` with `taken` and each set of front tiles from `pool` that adds up to `sum`.
fn each_sum(pool: Tiles, sum: u8, taken: Tiles, found: &mut impl FnMut(Tiles)) {
    let last = pool & Tiles::showing(sum);
    if !last.is_empty() {
        found(taken | last);
    }
    // `lowest` is the lowest of two or more tiles, so it is less than half of the sum.
    for lowest in (pool & Tiles::up_to((sum - 1) / 2)).iter() {
        each_sum(pool.without(Tiles::up_to(lowest.id())), sum - lowest.id(), taken | lowest.into(), found);
    }
}

#[cfg(test)]
mod tests {
    use crate::rules;
    use crate::rules::samples::{moves, roll, tiles};
    use crate::rules::{Rules, Tiles};

    #[test]
    fn each_way_of_matching_a_three_and_a_six() {
        let on_a_full_box = |rules: Rules| moves(&rules, Tiles::up_to(9), &[3, 6]);
        assert_eq!(on_a_full_box(rules!(max_tiles = 2)), "9, 1 + 8, 2 + 7, 3 + 6, 4 + 5");
        assert_eq!(on_a_full_box(rules!(matching = "one-tile")), "9, 6, 3");
        assert_eq!(on_a_full_box(rules!(matching = "each-die")), "9, 3 + 6");
        assert_eq!(on_a_full_box(rules!(matching = "either")), "9, 6, 3, 3 + 6");
    }

    #[test]
    fn targets_of_two_dice_and_of_one() {
        let rules = rules!(tiles = 12, targets = &["product", "difference", "sum"][..]);
        let sums = |faces| rules.sums(roll(faces)).collect::<Vec<_>>();
        assert_eq!([sums(&[4, 5]), sums(&[2, 2]), sums(&[5])], [vec![1, 9, 20], vec![4], vec![5]]);
        assert_eq!(moves(&rules, tiles(&[3, 10, 11, 12]), &[6, 6]), "12, 3 + 10 + 11 + 12");
    }

    #[test]
    fn targets_say_what_they_need() {
        let error = Rules::new([("targets", "product".into()), ("dice", 3.into())]).unwrap_err();
        assert_eq!(error.to_string(), "targets other than the sum need two dice of at most 6 sides");
    }
}
