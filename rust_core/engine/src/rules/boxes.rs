//! The boxes that people own, by name.

use super::Rules;
use crate::rules;

pub struct NamedBox {
    pub name: &'static str,
    pub label: &'static str,
    /// One line that tells it from the others.
    pub about: &'static str,
    pub rules: Rules,
    /// Whether its players take one roll each in rotation.
    pub in_rotation: bool,
}

pub fn named_boxes() -> Vec<NamedBox> {
    let named = |name, label, about, rules| NamedBox { name, label, about, rules, in_rotation: false };
    let two_rows = rules!(rows = 2, one_die_when = "low-total", scoring = "front-double");
    let thai = rules!(matching = "one-tile", one_die = "never");
    let times_tables = rules!(tiles = 12, targets = &["sum", "product"][..]);
    vec![
        named("classic", "Classic", "Tiles 1 to 9 and two dice.", rules!()),
        named("ten", "Ten", "Tiles 1 to 10.", rules!(tiles = 10)),
        named("twelve", "Twelve", "Tiles 1 to 12: a long game, seldom shut.", rules!(tiles = 12)),
        named("two-rows", "Two rows", "9 to 1 behind 1 to 9. Front tiles score double.", two_rows),
        NamedBox {
            in_rotation: true,
            ..named(
                "four-sided",
                "Four-sided",
                "A row of ten each, and one roll each in rotation.",
                rules!(tiles = 10),
            )
        },
        named("thai", "Thai", "One tile a roll: either die, or their total.", thai),
        named("times-tables", "Times tables", "Tiles 1 to 12. Add the dice or multiply them.", times_tables),
        named(
            "first-box",
            "First box",
            "Six tiles and one die, for small children.",
            rules!(tiles = 6, dice = 1),
        ),
    ]
}
