//! What can be found wrong with the assets without a window.

use super::theme::ThemeSet;
use crate::content::Content;
use crate::diagnostic::{Problem, SourceFile};

/// Themes in full. Only a driver can compile a shader, so those are checked for their outline alone.
pub fn check_assets(content: &Content) -> Vec<Problem> {
    let mut problems = ThemeSet::default().adopt(content);
    let shaders = content
        .assets
        .values()
        .filter(|source| source.name.ends_with(".vert.glsl") || source.name.ends_with(".frag.glsl"));
    problems.extend(shaders.filter_map(|source| check_outline(source).err()));
    problems
}

/// Brackets that pair up, a `main`, and nothing left over at the end.
fn check_outline(source: &SourceFile) -> Result<(), Problem> {
    let error = |at: usize, cause: String| source.error(source.position_at(at), cause);
    let (text, mut at, mut has_main) = (&*source.text, 0, false);
    let (mut open, mut unfinished) = (Vec::new(), None);
    while let Some(next) = text[at..].chars().next() {
        let rest = &text[at..];
        let through = |end: &str| rest.find(end).map_or(rest.len(), |found| found + end.len());
        has_main |= rest.starts_with("main");
        match next {
            '(' => open.push((at, next, ')')),
            '[' => open.push((at, next, ']')),
            '{' => open.push((at, next, '}')),
            ')' | ']' | '}' => match open.pop() {
                Some((_, _, wanted)) if wanted == next => {}
                Some((start, opener, _)) => {
                    return Err(error(start, format!("this `{opener}` is closed by a `{next}`")));
                }
                None => return Err(error(at, format!("this `{next}` closes nothing"))),
            },
            _ => {}
        }
        at += match next {
            '/' if rest.starts_with("/*") => through("*/"),
            '/' if rest.starts_with("//") => through("\n"),
            '#' => through("\n"),
            _ => {
                unfinished =
                    unfinished.or((!next.is_whitespace()).then_some(at)).filter(|_| !";}".contains(next));
                next.len_utf8()
            }
        };
    }
    match (open.pop(), unfinished) {
        (Some((start, opener, _)), _) => Err(error(start, format!("this `{opener}` is never closed"))),
        (None, Some(start)) => Err(error(start, "the file ends in the middle of this".into())),
        (None, None) if has_main => Ok(()),
        (None, None) => Err(error(0, "a shader needs a `main` function".into())),
    }
}
