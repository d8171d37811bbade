//! An input file: lines of a number of ticks and the keys held for them.

use crate::diagnostic::{Problem, Source, did_you_mean};
use crate::physics::{Input, Key};

pub(super) const FORMAT_VERSION: u32 = 1;

/// What a recording was made with. It is written as `# name: value` comments.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    pub seed: Option<u64>,
    /// The content's fingerprint.
    pub content: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inputs {
    pub header: Header,
    /// Each stretch's last tick, and its keys.
    stretches: Vec<(u64, Input)>,
}

impl Inputs {
    pub fn read(source: &Source) -> Result<Self, Problem> {
        let mut inputs = Self::default();
        let is_recording = source.text.starts_with("# gloam recording:");
        for line in source.text.lines() {
            let (data, comment) = line.split_once('#').unwrap_or((line, ""));
            if let Some((name, value)) = comment.split_once(':').filter(|_| is_recording) {
                inputs.header.take(source, name.trim(), value.trim())?;
            }
            let mut words = data.split_whitespace();
            let Some(count) = words.next() else { continue };
            let ticks: u32 = count.parse().map_err(|_| {
                let cause =
                    format!("a line starts with a whole number of ticks, up to {}, not `{count}`", u32::MAX);
                source.error(source.spot_of(count), cause)
            })?;
            let keys = words
                .map(|word| Key::named(word).ok_or_else(|| unknown_key(source, word)))
                .collect::<Result<_, _>>()?;
            inputs.stretches.push((inputs.len() + u64::from(ticks), keys));
        }
        Ok(inputs)
    }

    /// The ticks that the file covers.
    pub fn len(&self) -> u64 {
        self.stretches.last().map_or(0, |&(last, _)| last)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The keys for a tick, counted from 1; `None` after the last line.
    pub fn at(&self, tick: u64) -> Option<Input> {
        self.stretches.get(self.stretches.partition_point(|&(last, _)| last < tick)).map(|&(_, keys)| keys)
    }
}

impl Header {
    fn take(&mut self, source: &Source, name: &str, value: &str) -> Result<(), Problem> {
        match name {
            "gloam recording" if value.parse().is_ok_and(|version: u32| version > FORMAT_VERSION) => {
                let cause = format!(
                    "this recording is format version {value}, from a newer Gloam; this one reads up to {FORMAT_VERSION}"
                );
                return Err(source.error(source.spot_of(value), cause));
            }
            "seed" => self.seed = value.parse().ok(),
            "content" => self.content = u64::from_str_radix(value, 16).ok(),
            _ => {}
        }
        Ok(())
    }
}

fn unknown_key(source: &Source, word: &str) -> Problem {
    let names = Key::ALL.map(Key::name);
    let hint = Some(did_you_mean(word, names)).filter(|hint| !hint.is_empty());
    let hint = hint.unwrap_or_else(|| format!("; the keys are {}", names.join(" ")));
    source.error(source.spot_of(word), format!("there is no key `{word}`{hint}"))
}
