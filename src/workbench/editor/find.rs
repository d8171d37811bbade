//! Finding text in a document.

use std::ops::Range;

/// Letter case counts only if `wanted` has a capital.
pub fn find_all(text: &str, wanted: &str) -> Vec<Range<usize>> {
    if wanted.is_empty() {
        return Vec::new();
    }
    let text = if wanted.contains(char::is_uppercase) { text } else { &text.to_ascii_lowercase() };
    text.match_indices(wanted).map(|(start, found)| start..start + found.len()).collect()
}

/// The first that starts at or after a byte, going round the end.
pub fn match_after(matches: &[Range<usize>], byte: usize) -> Option<Range<usize>> {
    matches.iter().find(|found| found.start >= byte).or(matches.first()).cloned()
}

/// The last that starts before a byte, going round the start.
pub fn match_before(matches: &[Range<usize>], byte: usize) -> Option<Range<usize>> {
    matches.iter().rfind(|found| found.start < byte).or(matches.last()).cloned()
}
