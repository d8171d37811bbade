//! Reads RON a piece at a time, so that every value keeps its place in the file and no repeated key is lost.

use std::collections::BTreeSet;
use std::fmt;
use std::marker::PhantomData;

use ron::error::{Error, SpannedError};
use ron::extensions::Extensions;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};

use super::{Problem, SourceFile, TextPosition, did_you_mean_or_list, lower_first};

/// A value still in its RON form, borrowed from the file.
pub type RawRon<'a> = &'a ron::value::RawValue;

#[derive(Clone, Copy)]
pub struct RonReader<'a>(pub &'a SourceFile);

impl<'a> RonReader<'a> {
    /// Parses `part`, which is borrowed from the file.
    pub fn parse<T: Deserialize<'a>>(self, part: &'a str) -> Result<T, Problem> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(part).map_err(|error| self.explain(part, &error))
    }

    /// The `(name: value, …)` pairs of `part` in the order written. Names and values are borrowed.
    pub fn fields(self, part: &'a str) -> Result<Vec<(&'a str, &'a str)>, Problem> {
        let (mut fields, mut seen) = (Vec::new(), BTreeSet::new());
        for (name, value) in self.parse::<RonStructFields>(part)?.0 {
            if !seen.insert(name) {
                return Err(self.error(name, format!("`{name}` is set twice")));
            }
            fields.push((name, value.trim().get_ron()));
        }
        Ok(fields)
    }

    /// An error at `part`, which is borrowed from the file.
    pub fn error(self, part: &str, message: impl Into<String>) -> Problem {
        self.0.error(self.0.position_of(part), message)
    }

    /// Refuses a file that says it was written for a later format than `newest`.
    pub fn check_version(self, fields: &[(&'a str, &'a str)], newest: u32) -> Result<(), Problem> {
        let Some(&(_, written)) = fields.iter().find(|(name, _)| *name == "version") else { return Ok(()) };
        let cause = match self.parse::<u32>(written)? {
            0 => "format versions start at 1".to_owned(),
            version if version <= newest => return Ok(()),
            version => format!(
                "this file is format version {version}, from a newer Gloam; this one reads up to {newest}"
            ),
        };
        Err(self.error(written, cause))
    }

    fn explain(self, part: &str, error: &SpannedError) -> Problem {
        let origin = self.0.position_of(part);
        let in_file = |at: ron::error::Position| match at.line {
            1 => TextPosition { line: origin.line, column: origin.column + at.col as u32 - 1 },
            line => TextPosition::new(origin.line as usize + line - 1, at.col),
        };
        let unknown = |what: &str, found: &str, expected: &[&str]| {
            let hint = did_you_mean_or_list(found, expected.iter().copied());
            self.0.error(in_file(error.span.start), format!("unknown {what} `{found}`{hint}"))
        };
        let end = in_file(error.span.end);
        match &error.code {
            Error::NoSuchEnumVariant { expected, found, .. } => unknown("name", found, expected),
            Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
            Error::ExceededRecursionLimit => self.0.error(end, "brackets are nested too deeply here"),
            cause => match self.decimal_comma_near(end) {
                Some(comma) => self.0.error(comma, "this is a decimal comma; write a point, as in 3.5"),
                None => self.0.syntax_error(end, lower_first(&cause.to_string())),
            },
        }
    }

    /// A comma between two digits in the number-like text that ends at `position`.
    fn decimal_comma_near(self, position: TextPosition) -> Option<TextPosition> {
        let line: Vec<char> = self.0.line(position.line)?.chars().collect();
        let stop = (position.column as usize - 1).min(line.len());
        let digits = line[..stop].iter().rev().take_while(|c| c.is_ascii_digit()).count();
        let comma = (stop - digits).checked_sub(1)?;
        let is_digit = |index: usize| line.get(index).is_some_and(char::is_ascii_digit);
        let between_digits = line[comma] == ',' && is_digit(comma.checked_sub(1)?) && is_digit(comma + 1);
        between_digits.then_some(TextPosition { column: comma as u32 + 1, ..position })
    }
}

struct RonStructFields<'a>(Vec<(&'a str, RawRon<'a>)>);

impl<'a> Deserialize<'a> for RonStructFields<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("", &[], PairsVisitor("`(name: value, …)`", PhantomData)).map(Self)
    }
}

/// The `{key: value, …}` pairs of a map in the order written, repeats included.
#[derive(Clone, PartialEq)]
pub struct RonMapEntries<K, V>(pub Vec<(K, V)>);

impl<K, V> Default for RonMapEntries<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'a, K: Deserialize<'a>, V: Deserialize<'a>> Deserialize<'a> for RonMapEntries<K, V> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(PairsVisitor("`{key: value, …}`", PhantomData)).map(Self)
    }
}

/// Holds what an error says was expected.
struct PairsVisitor<K, V>(&'static str, PhantomData<(K, V)>);

impl<'a, K: Deserialize<'a>, V: Deserialize<'a>> Visitor<'a> for PairsVisitor<K, V> {
    type Value = Vec<(K, V)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
