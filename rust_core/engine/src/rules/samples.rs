//! Rules and positions for the tests.

use super::{FIELDS, Roll, Rules, Tiles, Value};
use crate::play::SplitMix64;

pub fn tiles(ids: &[i64]) -> Tiles {
    Tiles::from_ids(ids.iter().copied()).unwrap()
}

pub fn roll(faces: &[u8]) -> Roll {
    Roll::from_fn(faces.len() as u8, |die| faces[usize::from(die)])
}

/// The legal moves in words, such as "4, 1 + 3".
pub fn moves(rules: &Rules, open: Tiles, faces: &[u8]) -> String {
    rules.moves(open, roll(faces)).iter().map(Tiles::to_string).collect::<Vec<_>>().join(", ")
}

pub fn pick<T: Clone>(random: &mut SplitMix64, options: &[T]) -> T {
    options[random.below(options.len() as u64) as usize].clone()
}

/// Rules with `size` tiles in each of `depth` rows. Every other field is drawn from its own declaration.
pub fn random_rules(random: &mut SplitMix64, size: usize, depth: i64) -> Rules {
    let highest = pick(random, &[size, size.max(12), 24]);
    let mut numbers: Vec<i64> = (1..=highest as i64).collect();
    while numbers.len() > size {
        numbers.remove(random.below(numbers.len() as u64) as usize);
    }
    let mut values = vec![("tiles", Value::Numbers(numbers)), ("rows", depth.into())];
    for field in &FIELDS[2..] {
        if random.below(5) < 2 {
            values.push((field.name, pick(random, &(field.choices)())));
            if Rules::new(values.clone()).is_err() {
                values.pop();
            }
        }
    }
    Rules::new(values).unwrap()
}
