//! Changes values in the text of a tuning file, and not a byte besides.

use super::{Tuning, TuningOverride, read};
use crate::diagnostic::{Problem, RawRon, RonReader, SourceFile, with_entry};

/// `text` with these values in it. It must be a tuning file without errors; `name` is for messages.
pub fn splice(name: &str, text: &str, values: &[TuningOverride]) -> Result<String, Problem> {
    let source_of = |text: &str| SourceFile::new(name, text);
    let mut text = text.to_owned();
    for &set in values {
        let mut wanted = read_strict(&source_of(&text))?;
        set.apply(&mut wanted);
        let is_right = |text: &String| read_strict(&source_of(text)).is_ok_and(|tuning| tuning == wanted);
        let found = candidate_edits(&source_of(&format!("{text}\n")), set)?.into_iter().find(is_right);
        text = found
            .ok_or_else(|| Problem::in_file(name, format!("there is no safe place to write `{set}`")))?;
        text.pop();
    }
    Ok(text)
}

/// The tuning, or its first error.
pub fn read_strict(source: &SourceFile) -> Result<Tuning, Problem> {
    let mut problems = Vec::new();
    let tuning = read(source, &mut problems);
    problems.into_iter().find(Problem::is_error).map_or(Ok(tuning), Err)
}

/// Ways to write the value in. `source` has one more line end than the file, since a raw value cannot end in
/// a comment, and so has each of these.
fn candidate_edits(source: &SourceFile, set: TuningOverride) -> Result<Vec<String>, Problem> {
    let (ron, text) = (RonReader(source), &*source.text);
    let (section, name, value) = (set.key.section, set.key.name, set.value_text());
    let whole_section = format!("{section}: ({name}: {value})");
    let Ok(top) = ron.parse::<RawRon>(text).map(|raw| raw.trim().get_ron()) else {
        let file = &text[..text.len() - 1];
        let gap = if file.is_empty() || file.ends_with('\n') { "" } else { "\n" };
        return Ok(vec![format!("{file}{gap}({whole_section})\n\n")]);
    };
    let sections = ron.fields(top)?;
    let Some(&(_, body)) = sections.iter().find(|(other, _)| *other == section) else {
        return Ok(with_entry(source, top, &sections, &whole_section).into());
    };
    let fields = ron.fields(body)?;
    Ok(match fields.iter().find(|(other, _)| *other == name) {
        Some((_, old)) => {
            let start = source.byte_of(old);
            vec![[&text[..start], &value, &text[start + old.len()..]].concat()]
        }
        None => with_entry(source, body, &fields, &format!("{name}: {value}")).into(),
    })
}
