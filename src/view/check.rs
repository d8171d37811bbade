//! What can be found wrong with the assets without a window.

use super::gpu::glsl_tokens;
use super::map_art::check_map_art;
use super::theme::ThemeSet;
use super::ui::font_file;
use crate::content::Content;
use crate::diagnostic::{Problem, SourceFile};

/// Themes, sprites and the font in full. Only a driver can compile a shader, so those are checked for their outline alone.
pub fn check_assets(content: &Content) -> Vec<Problem> {
    let mut problems = ThemeSet::default().adopt(content);
    problems.extend_from_slice(&content.sprites().problems);
    if let Err(problem) = font_file(content) {
        problems.push(problem);
    }
    for source in content.assets.values() {
        let is_shader = source.name.ends_with(".vert.glsl") || source.name.ends_with(".frag.glsl");
        if is_shader && let Err(problem) = check_outline(source) {
            problems.push(problem);
        }
    }
    problems
}

/// Reads and decodes every image in use, so a run with no window does without it.
pub fn check_art(content: &Content) -> Vec<Problem> {
    check_map_art(content)
}

/// Brackets that pair up, a `main`, and nothing left over at the end.
fn check_outline(source: &SourceFile) -> Result<(), Problem> {
    let error = |token: &str, cause: &str| Err(source.error(source.position_of(token), cause));
    let tokens = glsl_tokens(&source.text);
    let mut open = Vec::new();
    for &token in &tokens {
        match token {
            "(" | "[" | "{" => open.push(token),
            ")" | "]" | "}" => match (open.pop(), token) {
                (Some("("), ")") | (Some("["), "]") | (Some("{"), "}") => {}
                (Some(first), _) => return error(first, &format!("this `{first}` is closed by a `{token}`")),
                (None, _) => return error(token, &format!("this `{token}` closes nothing")),
            },
            _ => {}
        }
    }
    let leftover = tokens.rsplit(|&token| token == ";" || token == "}").next().unwrap_or_default();
    match (open.pop(), leftover.first()) {
        (Some(opener), _) => error(opener, &format!("this `{opener}` is never closed")),
        (None, Some(start)) => error(start, "the file ends in the middle of this"),
        (None, None) if tokens.iter().any(|token| token.contains("main")) => Ok(()),
        (None, None) => error(&source.text, "a shader needs a `main` function"),
    }
}
