//! Lists and counts as they stand in an error. What a player reads is worded in Python.

/// "1", "1 and 2", "1, 2 and 3", with `last` in place of "and".
pub(crate) fn in_words<T: ToString>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((end, start)) if !start.is_empty() => format!("{} {last} {end}", start.join(", ")),
        _ => items.concat(),
    }
}

/// "1 die", "1 or 2 dice".
pub(crate) fn dice_in_words(options: impl Iterator<Item = u8> + Clone) -> String {
    let noun = if options.clone().last() == Some(1) { "die" } else { "dice" };
    format!("{} {noun}", in_words(options, "or"))
}
