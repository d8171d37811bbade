//! A number as it is written, and its neighbours written in the same way.

use std::ops::Range;

/// More would not survive being read as a decimal.
const MAX_DIGITS: usize = 15;
/// A drag of this many points about doubles a number, unless its steps would then be longer than the longest.
const POINTS_TO_DOUBLE: f32 = 240.0;
const LONGEST_STEP: f32 = 16.0;

#[derive(Clone, Debug, PartialEq)]
pub struct NumberLiteral {
    /// With its minus sign, if that is not a subtraction.
    pub bytes: Range<usize>,
    /// The value in steps of its last digit.
    steps: i64,
    decimals: usize,
    /// `0x`, `0o`, `0b` or nothing.
    prefix: String,
    /// `e-3`, or nothing.
    exponent: String,
    /// A minus straight after what comes before would make another operator.
    needs_space: bool,
}

impl NumberLiteral {
    /// `token` is a number's bytes in `text`.
    pub fn read(text: &str, token: Range<usize>) -> Option<Self> {
        let start = token.start + usize::from(text[token.clone()].starts_with('-'));
        let written = text[start..token.end].replace('_', "");
        let (radix, (prefix, rest)) = match written.to_ascii_lowercase().get(..2) {
            Some("0x") => (16, written.split_at(2)),
            Some("0o") => (8, written.split_at(2)),
            Some("0b") => (2, written.split_at(2)),
            _ => (10, ("", &*written)),
        };
        let exponent_at = if radix == 10 { rest.find(['e', 'E']) } else { None };
        let (digits, exponent) = rest.split_at(exponent_at.unwrap_or(rest.len()));
        if digits.len() > MAX_DIGITS {
            return None;
        }
        // `2.` is a decimal too.
        let digits = if digits.ends_with('.') { &format!("{digits}0") } else { digits };
        let decimals = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let size = i64::from_str_radix(&digits.replace('.', ""), radix).ok()?;
        let (before, steps) = match text[..start].strip_suffix('-') {
            Some(before) if !ends_in_value(before) => (before, -size),
            _ => (&text[..start], size),
        };
        let (prefix, exponent, needs_space) = (prefix.into(), exponent.into(), before.ends_with(['-', '<']));
        Some(Self { bytes: before.len()..token.end, steps, decimals, prefix, exponent, needs_space })
    }

    /// How many steps a drag of this many points to the right is.
    pub fn steps_for(&self, points: f32) -> i64 {
        let step_length = (POINTS_TO_DOUBLE / self.steps.abs().max(1) as f32).min(LONGEST_STEP);
        (points / step_length).round() as i64
    }

    /// The number this many steps of its last digit away. A whole number stays whole, and a decimal a decimal.
    pub fn text_after(&self, steps: i64) -> String {
        let value = self.steps.saturating_add(steps);
        let size = value.unsigned_abs();
        let mut digits = match &*self.prefix.to_ascii_lowercase() {
            "0x" => format!("{size:x}"),
            "0o" => format!("{size:o}"),
            "0b" => format!("{size:b}"),
            _ => format!("{size:0width$}", width = self.decimals + 1),
        };
        if self.decimals > 0 {
            digits.insert(digits.len() - self.decimals, '.');
        }
        let sign = match (value < 0, self.needs_space) {
            (false, _) => "",
            (true, false) => "-",
            (true, true) => " -",
        };
        [sign, &self.prefix, &digits, &self.exponent].concat()
    }
}

/// Whether a minus after this text subtracts.
fn ends_in_value(text: &str) -> bool {
    let text = text.trim_end();
    let word = &text[super::word_around(text, text.len())];
    let is_keyword = ["return", "in", "if", "while", "until", "switch", "throw", "break"].contains(&word);
    (!word.is_empty() && !is_keyword) || text.ends_with([')', ']', '}', '"', '\'', '`'])
}
