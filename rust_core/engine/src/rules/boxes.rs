//! The boxes that people own, by name.

use super::Rules;
use crate::rules;

pub struct NamedBox {
    pub name: &'static str,
    pub rules: Rules,
    /// Whether its players take one roll each in rotation.
    pub in_rotation: bool,
}

pub fn named_boxes() -> Vec<NamedBox> {
    let named = |name, rules| NamedBox { name, rules, in_rotation: false };
    vec![
        named("classic", rules!()),
        named("ten", rules!(tiles = 10)),
        named("twelve", rules!(tiles = 12)),
        named("two-rows", rules!(rows = 2, one_die_when = "low-total", scoring = "front-double")),
        NamedBox { in_rotation: true, ..named("four-sided", rules!(tiles = 10)) },
        named("thai", rules!(matching = "one-tile", one_die = "never")),
        named("times-tables", rules!(tiles = 12, targets = &["sum", "product"][..])),
        named("first-box", rules!(tiles = 6, dice = 1)),
    ]
}
