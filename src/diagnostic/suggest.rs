//! "Did you mean" for misspelt names.

use std::borrow::Borrow;

/// The known name most like `written`, if one is close enough to be what was meant.
pub fn closest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let written = written.to_lowercase();
    let length = written.chars().count();
    let distance = |name: &str| {
        let name = name.to_lowercase();
        let allowed = (length / 3).max(1);
        if name.chars().count().abs_diff(length) <= allowed
            && let edits = strsim::osa_distance(&written, &name)
            && edits <= allowed
        {
            return Some(edits);
        }
        // A name with a word left off, such as `height` for `jump_height`, ranks after every typo.
        let is_part = length >= 3 && name.len() >= 3 && (name.contains(&written) || written.contains(&name));
        is_part.then_some(allowed + name.len().abs_diff(written.len()))
    };
    known.into_iter().filter_map(|name| Some((distance(name)?, name))).min().map(|(_, name)| name)
}

/// The tail of a message: "; did you mean `x`?", or nothing.
pub fn did_you_mean<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest(written, known).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

/// The tail of a message: "; did you mean `x`?", or else what the choices are.
pub fn did_you_mean_or_list<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    did_you_mean_or(written, known.iter().copied(), &format!("the choices are {}", list_first(30, &known)))
}

/// "a, b, c", or "a, b, …" if there are more than `count`.
pub fn list_first(count: usize, names: &[impl Borrow<str>]) -> String {
    if names.len() > count { names[..count].join(", ") + ", …" } else { names.join(", ") }
}

/// The tail of a message: "; did you mean `x`?", or else `advice`.
pub fn did_you_mean_or<'a>(written: &str, known: impl IntoIterator<Item = &'a str>, advice: &str) -> String {
    let hint = did_you_mean(written, known);
    if hint.is_empty() { format!("; {advice}") } else { hint }
}
