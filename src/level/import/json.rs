//! Places in a JSON file.

use std::borrow::Cow;

use serde::Deserialize;

use super::map::NameWithFileOffset;
use crate::diagnostic::{Problem, SourceFile, TextPosition};

/// A text that knows where in its file it stands, unless it is written with escapes.
#[derive(Deserialize)]
pub struct LocatedJsonString<'a>(#[serde(borrow)] pub Cow<'a, str>);

impl LocatedJsonString<'_> {
    pub fn locate(self, source: &SourceFile) -> NameWithFileOffset {
        let byte = if let Cow::Borrowed(text) = self.0 { source.byte_of(text) } else { 0 };
        NameWithFileOffset { text: self.0.into(), byte }
    }
}

pub fn json_error(source: &SourceFile, error: &serde_json::Error, editor: &str) -> Problem {
    // serde_json counts columns in bytes.
    let line = source.line(error.line() as u32).unwrap_or_default();
    let column = line.char_indices().take_while(|&(byte, _)| byte < error.column()).count();
    let text = error.to_string();
    let cause = match text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause) {
        _ if source.text.trim().is_empty() => "this file is empty".to_owned(),
        _ if error.is_eof() => "this file is cut short".to_owned(),
        cause => format!("this is not as {editor} writes it: {cause}"),
    };
    source.syntax_error(TextPosition::new(error.line(), column), cause)
}
