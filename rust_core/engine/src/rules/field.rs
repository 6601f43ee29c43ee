//! How a field of the rules is declared. Every flag, form, link and save is made from these declarations.

use super::{Rules, Settings};
use crate::words::in_words;

/// A field's value as callers give and see it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Nothing,
    Switch(bool),
    Number(i64),
    Word(String),
    Numbers(Vec<i64>),
    Words(Vec<String>),
}

/// The variants of [`Value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Nothing,
    Switch,
    Number,
    Word,
    Numbers,
    Words,
}

/// What is wrong with a value, in words that follow the field's name: "must be at least 1, not 0".
pub(super) type Checked<T = ()> = Result<T, String>;

pub struct Field {
    pub name: &'static str,
    pub takes: &'static [Kind],
    /// The values that a form offers. Others may be valid too.
    pub choices: fn() -> Vec<Value>,
    pub(super) get: fn(&Settings) -> Value,
    pub(super) set: fn(&mut Settings, &Value) -> Checked,
    /// Why its value does not go with the other fields, if it does not.
    pub(super) conflict: fn(&Settings) -> Option<String>,
    /// Whether its value can make a difference under these rules.
    pub matters: fn(&Rules) -> bool,
}

impl Field {
    /// What a declaration may leave out.
    pub(super) const DEFAULTS: Self = Self {
        name: "",
        takes: &[],
        choices: Vec::new,
        get: |_| Value::Nothing,
        set: |_, _| Ok(()),
        conflict: |_| None,
        matters: |_| true,
    };

    pub fn usual_value(&self) -> Value {
        (self.get)(&Settings::USUAL)
    }

    pub fn value(&self, rules: &Rules) -> Value {
        (self.get)(&rules.settings)
    }
}

impl Value {
    pub(super) fn number(&self) -> Checked<i64> {
        match self {
            Self::Number(number) => Ok(*number),
            _ => Err(format!("must be a whole number, not {self}")),
        }
    }

    pub(super) fn at_least_one(&self) -> Checked<i64> {
        self.number().ok().filter(|&n| n >= 1).ok_or_else(|| format!("must be at least 1, not {self}"))
    }

    pub(super) fn switch(&self) -> Checked<bool> {
        match self {
            Self::Switch(on) => Ok(*on),
            _ => Err(format!("must be true or false, not {self}")),
        }
    }

    /// `None` for nothing, and otherwise what `read` makes of it.
    pub(super) fn optional<T>(&self, read: impl FnOnce(&Self) -> Checked<T>) -> Checked<Option<T>> {
        (*self != Self::Nothing).then(|| read(self)).transpose()
    }
}

impl std::fmt::Display for Value {
    /// As it may appear in a message: short, and with control characters escaped.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Nothing => write!(f, "nothing"),
            Self::Switch(on) => write!(f, "{on}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Word(word) => write!(f, "{:?}", word.chars().take(40).collect::<String>()),
            Self::Numbers(_) | Self::Words(_) => write!(f, "a list"),
        }
    }
}

macro_rules! value_from {
    ($($given:ty => $make:expr),+ $(,)?) => {$(
        impl From<$given> for Value {
            fn from(given: $given) -> Self {
                ($make)(given)
            }
        }
    )+};
}

value_from!(
    bool => Value::Switch,
    i64 => Value::Number,
    &str => |word: &str| Value::Word(word.into()),
    &[i64] => |numbers: &[i64]| Value::Numbers(numbers.into()),
    &[&str] => |words: &[&str]| Value::Words(words.iter().map(|&word| word.into()).collect()),
);

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nothing, Into::into)
    }
}

pub(super) fn numbers(values: impl IntoIterator<Item = i64>) -> Vec<Value> {
    values.into_iter().map(Value::Number).collect()
}

pub(super) fn yes_or_no() -> Vec<Value> {
    vec![false.into(), true.into()]
}

/// An enum whose values people name by words.
pub(super) trait Worded: Copy + PartialEq + 'static {
    /// Each value, with its word.
    const ALL: &'static [(Self, &'static str)];

    fn word(self) -> &'static str {
        Self::ALL.iter().find(|(value, _)| *value == self).map_or("", |(_, word)| word)
    }

    fn choices() -> Vec<Value> {
        Self::ALL.iter().map(|&(_, word)| word.into()).collect()
    }

    fn read(given: &Value) -> Checked<Self> {
        Self::read_or(given, None)
    }

    /// `besides` names what else the field would have taken.
    fn read_or(given: &Value, besides: Option<&str>) -> Checked<Self> {
        let found = Self::ALL.iter().find(|&&(_, word)| *given == word.into());
        found.map(|&(value, _)| value).ok_or_else(|| {
            let words = Self::ALL.iter().map(|(_, word)| format!("{word:?}"));
            format!("must be {}, not {given}", in_words(words.chain(besides.map(String::from)), "or"))
        })
    }
}

/// Declares a [`Worded`] enum, as `Variant = "word",` for each value.
macro_rules! worded {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum $name { $($variant),+ }

        impl Worded for $name {
            const ALL: &'static [(Self, &'static str)] = &[$((Self::$variant, $word)),+];
        }
    };
}
pub(super) use worded;
