//! The names that one file declares.

use std::ops::Range;

use super::expected::{Expected, FileKind, NameKind};
use super::lexer::{Token, code_tokens, list_items};
use super::walk::Walker;

/// More than this of a param's value, or of a function's parameters, is not shown.
const MAX_SHOWN_TOKENS: usize = 80;

/// Some bytes of a file.
#[derive(Clone)]
pub struct Site<'a> {
    pub file: &'a str,
    pub text: &'a str,
    pub range: Range<usize>,
}

impl<'a> Site<'a> {
    pub fn spelling(&self) -> &'a str {
        &self.text[self.range.clone()]
    }

    /// The lines of comment directly above its line.
    pub fn comment_above(&self) -> String {
        let above = self.text[..self.range.start].rsplit_once('\n').map_or("", |(above, _)| above);
        let mut lines: Vec<_> = above.rsplit('\n').map_while(comment_text).collect();
        lines.reverse();
        lines.join(" ")
    }

    /// The comment that its file starts with.
    pub fn file_comment(&self) -> String {
        self.text.lines().map_while(comment_text).collect::<Vec<_>>().join(" ")
    }
}

fn comment_text(line: &str) -> Option<&str> {
    Some(line.trim().strip_prefix("//")?.trim_start_matches(['/', '!']).trim_start())
}

pub struct DeclaredName<'a> {
    pub kind: NameKind,
    pub site: Site<'a>,
    /// The personality whose declaration it is in.
    pub owner: Option<&'a str>,
    /// A param's value, as it is written.
    pub value: Option<&'a str>,
}

pub struct DeclaredFunction<'a> {
    pub site: Site<'a>,
    pub parameters: Vec<&'a str>,
    pub is_private: bool,
}

#[derive(Default)]
pub struct Outline<'a> {
    pub names: Vec<DeclaredName<'a>>,
    pub functions: Vec<DeclaredFunction<'a>>,
    pub exports: Vec<Site<'a>>,
    /// Each path and its alias.
    pub imports: Vec<(&'a str, Site<'a>)>,
    /// Each personality that extends another, and that one.
    pub parents: Vec<(&'a str, &'a str)>,
    /// Whether some personality's name is worked out as the file runs.
    pub computes_a_kind: bool,
}

impl<'a> Outline<'a> {
    pub fn of(file: &'a str, text: &'a str) -> Self {
        let kind = FileKind::of(file);
        let tokens = code_tokens(text, kind.language());
        let (mut outline, mut walker) = (Self::default(), Walker::new(text, &tokens, kind));
        for (index, token) in tokens.iter().enumerate() {
            let after = &tokens[index + 1..tokens.len().min(index + MAX_SHOWN_TOKENS)];
            let quoted = token.inside_quotes(text);
            if quoted.is_some() || token.is_name() {
                let site = Site { file, text, range: quoted.clone().unwrap_or(token.range.clone()) };
                outline.add(&walker, site, quoted.is_some(), after);
            }
            if (walker.behind(2), walker.behind(1)) == ("personality", "(") {
                let is_whole = after.first().is_some_and(|next| next.text(text) == ",");
                outline.computes_a_kind |= quoted.is_none() || !is_whole;
            }
            walker.step();
        }
        outline
    }

    /// Takes the name or the text that is next for `walker`.
    fn add(&mut self, walker: &Walker<'a, '_>, site: Site<'a>, is_quoted: bool, after: &[Token]) {
        let text = site.text;

        let owner = walker.frame().declared_kind;
        let next = after.first().map_or("", |next| next.text(text));
        let items = || list_items(text, after.get(1..).unwrap_or_default()).map(|item| &text[item]);
        match (walker.behind(2), walker.behind(1)) {
            (before, "fn") => {
                let parameters = if next == "(" { items().collect() } else { Vec::new() };
                self.functions.push(DeclaredFunction { site, parameters, is_private: before == "private" });
            }
            ("export", "let" | "const") | (_, "export") => self.exports.push(site),
            (path, "as") if walker.behind(3) == "import" => self.imports.push((path.trim_matches('"'), site)),
            _ if next == ":" => {
                if let Expected::NewNames(kind) = walker.frame().expected {
                    let value = if kind == NameKind::Param { items().next() } else { None };
                    self.names.push(DeclaredName { kind, site, owner, value });
                }
            }
            _ if !is_quoted || site.range.is_empty() || next == "+" || walker.behind(1) == "+" => {}
            _ => match walker.expected() {
                Expected::NewName(kind) => self.names.push(DeclaredName { kind, site, owner, value: None }),
                Expected::Parent => self.parents.extend(owner.map(|child| (child, site.spelling()))),
                _ => {}
            },
        }
    }
}
