//! Adds to RON text in the style of what is round it.

use super::SourceFile;

/// The file's text with one more entry at the end of `body`, a struct or a map, on a line of its own if the
/// closing bracket is on one. `entries` are the keys and values in `body`; all are borrowed from the file.
///
/// There are two candidates, as only the parser can tell whether a comma is there already, or in a comment.
pub fn with_entry(source: &SourceFile, body: &str, entries: &[(&str, &str)], entry: &str) -> [String; 2] {
    let text = &*source.text;
    let close = source.byte_of(body) + body.len() - 1;
    let indent_at = |at: usize| {
        let lead = &text[text[..at].rfind('\n')? + 1..at];
        lead.trim().is_empty().then_some(lead)
    };
    let (at, addition) = match indent_at(close) {
        Some(outer) => {
            let inner = entries.last().and_then(|(key, _)| indent_at(source.byte_of(key)));
            let indent = inner.map_or_else(|| format!("{outer}    "), str::to_owned);
            (close - outer.len(), format!("{indent}{entry},\n"))
        }
        None if entries.is_empty() => (close, entry.to_owned()),
        None if text[..close].ends_with(' ') => (close, format!("{entry} ")),
        None => (close, format!(" {entry}")),
    };
    let end = entries.last().map_or(at, |(_, value)| source.byte_of(value) + value.len());
    ["", ","].map(|comma| [&text[..end], comma, &text[end..at], &addition, &text[at..]].concat())
}
