//! Any text into tokens, however broken it is.

use std::ops::Range;

pub(super) const KEYWORDS: [&str; 24] = [
    "let", "const", "fn", "if", "else", "switch", "for", "in", "while", "loop", "do", "until", "break",
    "continue", "return", "throw", "try", "catch", "import", "export", "as", "private", "true", "false",
];
const LONG_PUNCTUATION: [&str; 11] = ["..=", "#{", "::", "||", "..", "=>", "==", "!=", "<=", ">=", "?."];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Rhai,
    Ron,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Comment,
    /// With its quotes. Text with `${…}` in it is a token for each piece.
    Text,
    /// Without its sign, which is punctuation.
    Number,
    Keyword,
    /// A name before `(`.
    Function,
    /// A name before `:` or after `.`.
    Field,
    Name,
    Punctuation,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    /// In bytes.
    pub range: Range<usize>,
}

impl Token {
    pub fn text<'a>(&self, source: &'a str) -> &'a str {
        &source[self.range.clone()]
    }

    pub fn is_name(&self) -> bool {
        matches!(self.kind, TokenKind::Function | TokenKind::Field | TokenKind::Name)
    }

    /// The bytes inside the quotes of plain text, of which the last may be missing.
    pub(super) fn inside_quotes(&self, source: &str) -> Option<Range<usize>> {
        let inside = self.text(source).strip_prefix('"')?;
        let start = self.range.start + 1;
        Some(start..start + inside.strip_suffix('"').unwrap_or(inside).len())
    }
}

pub fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// In order. Only white space lies between them.
pub fn tokens(text: &str, language: Language) -> Vec<Token> {
    let mut lexer = Lexer { text, language, tokens: Vec::new(), at: 0, interpolations: Vec::new() };
    while let Some(skipped) = text[lexer.at..].find(|c: char| !c.is_whitespace()) {
        lexer.at += skipped;
        lexer.read_token();
    }
    let mut tokens = lexer.tokens;
    for index in 0..tokens.len() {
        let spelling = |index: usize| tokens.get(index).map_or("", |token| token.text(text));
        let kind = match (spelling(index.wrapping_sub(1)), spelling(index + 1)) {
            _ if tokens[index].kind != TokenKind::Name => continue,
            (_, "(") => TokenKind::Function,
            ("." | "?.", _) | (_, ":") => TokenKind::Field,
            _ => continue,
        };
        tokens[index].kind = kind;
    }
    tokens
}

/// The same, less the comments.
pub(super) fn code_tokens(text: &str, language: Language) -> Vec<Token> {
    let mut tokens = tokens(text, language);
    tokens.retain(|token| token.kind != TokenKind::Comment);
    tokens
}

/// The bytes of each item of a list, up to the bracket that closes it. `tokens` start after the one that opens it.
pub(super) fn list_items<'a>(text: &'a str, tokens: &'a [Token]) -> impl Iterator<Item = Range<usize>> {
    let mut rest = tokens;
    std::iter::from_fn(move || {
        let (mut depth, mut length) = (0, 0);
        for token in rest {
            match token.text(text) {
                "," | ";" | ")" | "]" | "}" if depth == 0 => break,
                "(" | "[" | "{" | "#{" | "${" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
            length += 1;
        }
        let (item, after) = rest.split_at(length);
        rest = if after.first().is_some_and(|next| next.text(text) == ",") { &after[1..] } else { &[] };
        Some(item.first()?.range.start..item.last()?.range.end)
    })
}

struct Lexer<'a> {
    text: &'a str,
    language: Language,
    tokens: Vec<Token>,
    at: usize,
    /// For each `${` that is open, the braces that are open inside it.
    interpolations: Vec<usize>,
}

impl Lexer<'_> {
    fn take(&mut self, kind: TokenKind, bytes: usize) {
        if bytes > 0 {
            self.tokens.push(Token { kind, range: self.at..self.at + bytes });
            self.at += bytes;
        }
    }

    fn read_token(&mut self) {
        let (rest, is_rhai) = (&self.text[self.at..], self.language == Language::Rhai);
        let first = rest.chars().next().unwrap_or(' ');
        if rest.starts_with("//") {
            self.take(TokenKind::Comment, line_length(rest));
        } else if rest.starts_with("/*") {
            self.take(TokenKind::Comment, block_comment_length(rest));
        } else if let Some(bytes) = raw_text_length(rest, self.language) {
            self.take(TokenKind::Text, bytes);
        } else if first == '"' || first == '\'' {
            self.take(TokenKind::Text, quoted_length(rest, first, is_rhai || first == '\''));
        } else if first == '`' && is_rhai {
            self.read_template(1);
        } else if first.is_ascii_digit() {
            self.take(TokenKind::Number, number_length(rest));
        } else if is_name_char(first) {
            let word = &rest[..rest.find(|c| !is_name_char(c)).unwrap_or(rest.len())];
            let is_keyword =
                if is_rhai { KEYWORDS.contains(&word) } else { word == "true" || word == "false" };
            self.take(if is_keyword { TokenKind::Keyword } else { TokenKind::Name }, word.len());
        } else {
            let long = LONG_PUNCTUATION.into_iter().find(|long| rest.starts_with(long));
            let mark = long.unwrap_or(&rest[..first.len_utf8()]);
            self.take(TokenKind::Punctuation, mark.len());
            match (mark, self.interpolations.last_mut()) {
                ("{" | "#{", Some(braces)) => *braces += 1,
                ("}", Some(0)) => {
                    self.interpolations.pop();
                    self.read_template(0);
                }
                ("}", Some(braces)) => *braces -= 1,
                _ => {}
            }
        }
    }

    /// Text in backticks, up to its end or its next `${`.
    fn read_template(&mut self, opening_bytes: usize) {
        let rest = &self.text[self.at + opening_bytes..];
        let is_stop = |&(at, c): &(usize, char)| c == '`' || rest[at..].starts_with("${");
        match rest.char_indices().find(is_stop) {
            Some((at, '$')) => {
                self.take(TokenKind::Text, opening_bytes + at);
                self.take(TokenKind::Punctuation, "${".len());
                self.interpolations.push(0);
            }
            Some((at, _)) => self.take(TokenKind::Text, opening_bytes + at + 1),
            None => self.take(TokenKind::Text, opening_bytes + rest.len()),
        }
    }
}

fn line_length(text: &str) -> usize {
    text.find(['\n', '\r']).unwrap_or(text.len())
}

/// They nest.
fn block_comment_length(text: &str) -> usize {
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        match pair {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" if depth == 1 => return at + 2,
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    text.len()
}

/// `#"…"#` in Rhai; `r"…"` and `r#"…"#` in RON.
fn raw_text_length(text: &str, language: Language) -> Option<usize> {
    const MAX_HASHES: usize = 255;
    let marked = match language {
        Language::Rhai => text.starts_with('#').then_some(text)?,
        Language::Ron => text.strip_prefix('r')?,
    };
    let hashes = marked.bytes().take(MAX_HASHES).take_while(|&byte| byte == b'#').count();
    let (inside, closing) = (marked[hashes..].strip_prefix('"')?, format!("\"{}", &marked[..hashes]));
    Some(inside.find(&closing).map_or(text.len(), |at| text.len() - inside.len() + at + closing.len()))
}

fn quoted_length(text: &str, quote: char, ends_with_line: bool) -> usize {
    let mut is_escaped = false;
    for (at, c) in text.char_indices().skip(1) {
        match c {
            '\r' if is_escaped => {}
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '\n' | '\r' if ends_with_line => return at,
            _ if c == quote => return at + 1,
            _ => {}
        }
    }
    text.len()
}

fn number_length(text: &str) -> usize {
    let (mut has_point, mut previous) = (false, ' ');
    for (at, c) in text.char_indices() {
        let mut after = text[at..].chars().skip(1);
        match c {
            // Not in `0..4` or `1.abs()`.
            '.' if !has_point
                && !after.next().is_some_and(|next| matches!(next, '.' | '_' | 'A'..='Z' | 'a'..='z')) =>
            {
                has_point = true
            }
            '+' | '-' if matches!(previous, 'e' | 'E') && !text.starts_with("0x") => {}
            _ if c.is_ascii_alphanumeric() || c == '_' => {}
            _ => return at,
        }
        previous = c;
    }
    text.len()
}
