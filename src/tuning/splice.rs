//! Changes values in the text of a tuning file, and not a byte besides.

use super::{Tuning, TuningOverride, read};
use crate::diagnostic::{Problem, RawRon, RonReader, SourceFile};

/// `text` with these values in it. It must be a tuning file without errors; `name` is for messages.
pub fn splice(name: &str, text: &str, values: &[TuningOverride]) -> Result<String, Problem> {
    // Not `SourceFile::new`, which would change the line ends.
    let source_of = |text: &str| SourceFile { name: name.into(), text: text.into() };
    let mut text = text.to_owned();
    for &set in values {
        let mut wanted = read_strict(&source_of(&text))?;
        set.apply(&mut wanted);
        let is_right = |text: &String| read_strict(&source_of(text)).is_ok_and(|tuning| tuning == wanted);
        let found = candidate_edits(&source_of(&format!("{text}\n")), set)?.into_iter().find(is_right);
        text = found
            .ok_or_else(|| Problem::in_file(name, format!("there is no safe place to write `{set}`")))?;
    }
    Ok(text)
}

/// The tuning, or its first error.
pub fn read_strict(source: &SourceFile) -> Result<Tuning, Problem> {
    let mut problems = Vec::new();
    let tuning = read(source, &mut problems);
    problems.into_iter().find(Problem::is_error).map_or(Ok(tuning), Err)
}

/// Ways to write the value in. Only the parser can tell whether a comma is there already, or in a comment.
/// `source` has one more line end than the file, since a raw value cannot end in a comment.
fn candidate_edits(source: &SourceFile, set: TuningOverride) -> Result<Vec<String>, Problem> {
    let (ron, text) = (RonReader(source), &source.text[..source.text.len() - 1]);
    let (section, name, value) = (set.key.section, set.key.name, set.value_text());
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let whole_section = format!("{section}: ({name}: {value})");
    let Ok(top) = ron.parse::<RawRon>(&source.text).map(|raw| raw.trim().get_ron()) else {
        let gap = if text.is_empty() || text.ends_with('\n') { "" } else { newline };
        return Ok(vec![format!("{text}{gap}({whole_section}){newline}")]);
    };
    let sections = ron.fields(top)?;
    let Some(&(_, body)) = sections.iter().find(|(other, _)| *other == section) else {
        return Ok(with_field(text, top, &sections, &whole_section, newline));
    };
    let fields = ron.fields(body)?;
    Ok(match fields.iter().find(|(other, _)| *other == name) {
        Some((_, old)) => {
            let start = offset(text, old);
            vec![[&text[..start], &value, &text[start + old.len()..]].concat()]
        }
        None => with_field(text, body, &fields, &format!("{name}: {value}"), newline),
    })
}

/// `text` with one more field at the end of `body`, on a line of its own if its `)` is on one.
fn with_field(text: &str, body: &str, fields: &[(&str, &str)], field: &str, newline: &str) -> Vec<String> {
    let close = offset(text, body) + body.len() - 1;
    let indent_at = |at: usize| {
        let lead = &text[text[..at].rfind('\n')? + 1..at];
        lead.trim().is_empty().then_some(lead)
    };
    let (at, addition) = match indent_at(close) {
        Some(outer) => {
            let inner = fields.last().and_then(|(name, _)| indent_at(offset(text, name)));
            let indent = inner.map_or_else(|| format!("{outer}    "), str::to_owned);
            (close - outer.len(), format!("{indent}{field},{newline}"))
        }
        None if fields.is_empty() || text[..close].ends_with(' ') => (close, field.to_owned()),
        None => (close, format!(" {field}")),
    };
    let end = fields.last().map_or(at, |(_, value)| offset(text, value) + value.len());
    ["", ","].map(|comma| [&text[..end], comma, &text[end..at], &addition, &text[at..]].concat()).into()
}

/// Where `part`, which is borrowed from `text`, starts.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr() as usize - text.as_ptr() as usize
}
