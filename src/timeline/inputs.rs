//! An input file: lines of a number of ticks and the keys held for them.

use std::fmt;

use super::TickChecksum;
use crate::content::Content;
use crate::diagnostic::{Problem, SourceFile, did_you_mean_or, printable};
use crate::physics::{Input, Key};
use crate::tuning::TuningOverride;

const FORMAT_VERSION: u32 = 1;

/// What a recording was made with. Like all that a recording adds to an input file, it is written as
/// `# name: value` comments, and a name that is not known is passed over.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RecordingHeader {
    /// Gloam's.
    pub version: Option<String>,
    pub seed: Option<u64>,
    pub level: Option<String>,
    /// The one that is played from.
    pub room: Option<String>,
    /// Each `--set`.
    pub sets: Vec<String>,
    /// The content's fingerprint.
    pub content: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputFile {
    pub header: RecordingHeader,
    /// Each span's last tick, and its keys.
    spans: Vec<(u64, Input)>,
    /// From the first tick on.
    checksums: Vec<TickChecksum>,
    /// The last tick before something other than keys changed the run, and what that was.
    change: Option<(u64, String)>,
}

impl InputFile {
    pub fn read(source: &SourceFile) -> Result<Self, Problem> {
        let mut inputs = Self::default();
        let is_recording = source.text.starts_with("# gloam recording:");
        for line in source.text.lines() {
            let (data, comment) = line.split_once('#').unwrap_or((line, ""));
            if is_recording && let Some((name, value)) = comment.split_once(':') {
                inputs.read_comment(source, name.trim(), value.trim())?;
            }
            let mut words = data.split_whitespace();
            let Some(count) = words.next() else { continue };
            let ticks: u32 = count.parse().map_err(|_| {
                let cause =
                    format!("a line starts with a whole number of ticks, up to {}, not `{count}`", u32::MAX);
                source.error(source.position_of(count), cause)
            })?;
            let keys = words.map(|word| read_key(source, word)).collect::<Result<_, _>>()?;
            inputs.spans.push((inputs.len() + u64::from(ticks), keys));
        }
        Ok(inputs)
    }

    /// `keys` are each held for so many ticks.
    pub fn from_keys(header: RecordingHeader, keys: &[(Input, u32)]) -> Self {
        let mut inputs = Self { header, ..Self::default() };
        for &(held, ticks) in keys {
            inputs.spans.push((inputs.len() + u64::from(ticks), held));
        }
        inputs
    }

    /// The ticks that the file covers.
    pub fn len(&self) -> u64 {
        self.spans.last().map_or(0, |&(last, _)| last)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The keys for a tick, counted from 1; `None` after the last line.
    pub fn at(&self, tick: u64) -> Option<Input> {
        self.spans.get(self.spans.partition_point(|&(last, _)| last < tick)).map(|&(_, keys)| keys)
    }

    /// Forgets all that comes after this tick.
    pub fn cut(&mut self, tick: u64) {
        self.spans.truncate(self.spans.partition_point(|&(last, _)| last < tick) + 1);
        if let Some((last, _)) = self.spans.last_mut() {
            *last = tick.min(*last);
        }
        self.checksums.truncate(tick as usize);
    }

    /// What a recording has for the state after a tick.
    pub fn checksum_at(&self, tick: u64) -> Option<TickChecksum> {
        self.checksums.get(tick.checked_sub(1)? as usize).copied()
    }

    /// Each reason why a run that starts like this may not repeat the recording.
    pub fn replay_warnings(&self, run: &RecordingHeader) -> Vec<String> {
        fn unlike<'a, T: PartialEq>(then: &'a Option<T>, now: &'a Option<T>) -> Option<(&'a T, &'a T)> {
            then.as_ref().zip(now.as_ref()).filter(|(then, now)| then != now)
        }
        let made = &self.header;

        let mut reasons = Vec::new();
        if let Some((then, now)) = unlike(&made.version, &run.version) {
            reasons.push(format!("made by Gloam {then}, and this is {now}"));
        }
        if let Some((then, now)) = unlike(&made.seed, &run.seed) {
            reasons.push(format!("made with the seed {then}, not {now}"));
        }
        if unlike(&made.content, &run.content).is_some() {
            let how = match unlike(&made.level, &run.level).or(unlike(&made.room, &run.room)) {
                Some((then, now)) => format!("it starts in {then}, not {now}"),
                None if made.sets == run.sets => "the rooms, scripts or tuning differ".to_owned(),
                None if made.sets.is_empty() => "it had no --set".to_owned(),
                None => format!("it had --set {}", made.sets.join(" --set ")),
            };
            reasons.push(format!("made with other content: {how}"));
        }
        if let Some((tick, what)) = &self.change {
            reasons.push(format!("changed after tick {tick} by {what}, which it does not hold"));
        }
        reasons.iter().map(|why| format!("this run may differ from the recording, which was {why}")).collect()
    }

    fn read_comment(&mut self, source: &SourceFile, name: &str, value: &str) -> Result<(), Problem> {
        let numbered = name.split_once(' ').and_then(|(word, tick)| Some((word, tick.parse::<u64>().ok()?)));
        match (name, numbered) {
            ("gloam recording", _) if value.parse().is_ok_and(|version: u32| version > FORMAT_VERSION) => {
                let cause = format!(
                    "this recording is format version {value}, from a newer Gloam; this one reads up to {FORMAT_VERSION}"
                );
                return Err(source.error(source.position_of(value), cause));
            }
            ("version", _) => self.header.version = Some(value.into()),
            ("seed", _) => self.header.seed = value.parse().ok(),
            ("level", _) => self.header.level = Some(value.into()),
            ("room", _) => self.header.room = Some(value.into()),
            ("set", _) => self.header.sets.push(value.into()),
            ("content", _) => self.header.content = u64::from_str_radix(value, 16).ok(),
            (_, Some(("changed", tick))) => _ = self.change.get_or_insert((tick, value.into())),
            // After a line that is lost or cut short, the rest cannot be placed.
            (_, Some(("checks", tick))) if tick == self.checksums.len() as u64 + 1 => {
                self.checksums
                    .extend(value.as_bytes().chunks(TickChecksum::WIDTH).map_while(TickChecksum::read));
            }
            _ => {}
        }
        Ok(())
    }
}

impl RecordingHeader {
    pub fn new(content: &Content, seed: u64, sets: &[TuningOverride]) -> Self {
        Self {
            version: Some(env!("CARGO_PKG_VERSION").into()),
            seed: Some(seed),
            level: Some(content.room(Content::START).source.name.to_string()),
            room: Some(content.room(Content::START).name.to_string()),
            sets: sets.iter().map(ToString::to_string).collect(),
            content: Some(content.fingerprint),
        }
    }
}

/// One line of an input file.
pub fn keys_line(held: Input, ticks: u32) -> String {
    format!("{ticks}{}\n", String::from_iter(held.keys().map(|key| format!(" {}", key.name()))))
}

impl fmt::Display for RecordingHeader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# gloam recording: {FORMAT_VERSION}")?;
        let mut line = |name: &str, value: Option<String>| {
            value.map_or(Ok(()), |value| writeln!(f, "# {name}: {}", printable(&value)))
        };
        line("version", self.version.clone())?;
        line("seed", self.seed.map(|seed| seed.to_string()))?;
        line("level", self.level.clone())?;
        line("room", self.room.clone())?;
        for set in &self.sets {
            line("set", Some(set.clone()))?;
        }
        line("content", self.content.map(|content| format!("{content:016x}")))
    }
}

fn read_key(source: &SourceFile, word: &str) -> Result<Key, Problem> {
    Key::named(word).ok_or_else(|| {
        let names = Key::ALL.map(Key::name);
        let hint = did_you_mean_or(word, names, &format!("the keys are {}", names.join(" ")));
        source.error(source.position_of(word), format!("there is no key `{word}`{hint}"))
    })
}
