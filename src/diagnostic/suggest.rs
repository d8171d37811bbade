//! "Did you mean" for misspelt names.

/// The known name most like `written`, if one is close enough to be what was meant.
pub fn closest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let written = written.to_lowercase();
    let length = written.chars().count();
    let slips = |name: &str| {
        let name = name.to_lowercase();
        let allowed = (length / 3).max(1);
        let near_in_length = name.chars().count().abs_diff(length) <= allowed;
        let edits = near_in_length.then(|| strsim::osa_distance(&written, &name)).filter(|&n| n <= allowed);
        // A name with a word left off, such as `height` for `jump_height`, ranks after every typo.
        let part = length >= 3 && name.len() >= 3 && (name.contains(&written) || written.contains(&name));
        edits.or(part.then(|| allowed + name.len().abs_diff(written.len())))
    };
    known.into_iter().filter_map(|name| Some((slips(name)?, name))).min().map(|(_, name)| name)
}

/// The tail of a message: "; did you mean `x`?", or nothing.
pub fn did_you_mean<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest(written, known).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

/// The tail of a message: "; did you mean `x`?", or else what the choices are.
pub fn did_you_mean_or_list<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 30;
    let known: Vec<&str> = known.into_iter().collect();
    let more = if known.len() > MOST_LISTED { ", …" } else { "" };
    match did_you_mean(written, known.iter().copied()) {
        hint if hint.is_empty() => {
            format!("; the choices are {}{more}", known[..known.len().min(MOST_LISTED)].join(", "))
        }
        hint => hint,
    }
}

/// The tail of a message: "; did you mean `x`?", or else `advice`.
pub fn did_you_mean_or<'a>(written: &str, known: impl IntoIterator<Item = &'a str>, advice: &str) -> String {
    let hint = did_you_mean(written, known);
    if hint.is_empty() { format!("; {advice}") } else { hint }
}
