//! Dice and what they show.

use super::field::{Field, Kind, numbers};
use crate::error::{Error, Result};

const MAX_DICE: usize = 4;
const MAX_TOTAL: i64 = 24;

pub(super) const DICE: Field = Field {
    name: "dice",
    takes: &[Kind::Number],
    choices: || numbers(1..=MAX_DICE as i64),
    get: |settings| settings.dice.into(),
    set: |settings, value| value.number().map(|count| settings.dice = count),
    ..Field::DEFAULTS
};

pub(super) const SIDES: Field = Field {
    name: "sides",
    takes: &[Kind::Number],
    choices: || numbers(2..=MAX_TOTAL),
    get: |settings| settings.sides.into(),
    set: |settings, value| value.number().map(|sides| settings.sides = sides),
    ..Field::DEFAULTS
};

/// The faces of one to four dice, in the order in which they fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    /// Zero for a die that was not rolled.
    faces: [u8; MAX_DICE],
    count: u8,
}

impl Roll {
    pub(crate) fn from_fn(count: u8, mut face: impl FnMut(u8) -> u8) -> Self {
        let mut faces = [0; MAX_DICE];
        for die in 0..count {
            faces[usize::from(die)] = face(die);
        }
        Self { faces, count }
    }

    pub fn faces(&self) -> &[u8] {
        &self.faces[..usize::from(self.count)]
    }

    /// The faces, and then zeros.
    pub(crate) fn padded(self) -> [u8; MAX_DICE] {
        self.faces
    }

    pub fn count(self) -> u8 {
        self.count
    }

    pub fn total(self) -> u8 {
        self.faces.iter().sum()
    }

    /// Two or more dice, all alike.
    pub(super) fn is_double(self) -> bool {
        self.count > 1 && self.faces().iter().all(|&face| face == self.faces[0])
    }

    /// A number that rolls share when they show the same faces in any order. It is above every total.
    pub(crate) fn unordered(mut self) -> u32 {
        self.faces.sort_unstable();
        u32::from_le_bytes(self.faces)
    }
}

/// The dice that come with a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    count: u8,
    sides: u8,
}

impl Dice {
    pub fn new(count: i64, sides: i64) -> Result<Self> {
        let problem = if !(1..=MAX_DICE as i64).contains(&count) {
            format!("dice must be from 1 to {MAX_DICE}, not {count}")
        } else if sides < 2 {
            format!("sides must be at least 2, not {sides}")
        } else if sides > MAX_TOTAL / count {
            format!("dice * sides must be at most {MAX_TOTAL}, not {count} * {sides}")
        } else {
            return Ok(Self { count: count as u8, sides: sides as u8 });
        };
        Err(Error::InvalidRules(problem))
    }

    pub fn count(self) -> u8 {
        self.count
    }

    pub fn sides(self) -> u8 {
        self.sides
    }

    /// In how many equally likely ways all the dice can fall.
    pub fn ways(self) -> u32 {
        u32::from(self.sides).pow(self.count.into())
    }

    /// What the first `count` dice show when all fall in the way numbered `way`, from 0.
    pub(crate) fn fall(self, mut way: u32, count: u8) -> Roll {
        Roll::from_fn(count, |_| {
            let face = way % u32::from(self.sides);
            way /= u32::from(self.sides);
            face as u8 + 1
        })
    }

    /// The number of the way in which just the dice of this roll fell: the reverse of [`Self::fall`].
    #[inline]
    pub(crate) fn way(self, roll: Roll) -> u32 {
        roll.faces
            .iter()
            .rev()
            .fold(0, |way, &face| way * u32::from(self.sides) + u32::from(face.saturating_sub(1)))
    }

    /// Every way in which `count` of the dice can fall.
    pub(crate) fn falls(self, count: u8) -> impl Iterator<Item = Roll> + Clone {
        (0..u32::from(self.sides).pow(count.into())).map(move |way| self.fall(way, count))
    }

    /// The roll with these faces, if one die or all the dice can show them.
    pub fn roll(self, faces: &[i64]) -> Result<Roll> {
        if faces.len() != 1 && faces.len() != usize::from(self.count) {
            let wanted = if self.count == 1 { "1 face".into() } else { format!("1 face or {}", self.count) };
            return Err(Error::IllegalMove(format!("a roll has {wanted}, not {}", faces.len())));
        }
        match faces.iter().find(|&&face| !(1..=i64::from(self.sides)).contains(&face)) {
            Some(face) => Err(Error::IllegalMove(format!("a die shows 1 to {}, not {face}", self.sides))),
            None => Ok(Roll::from_fn(faces.len() as u8, |die| faces[usize::from(die)] as u8)),
        }
    }
}
