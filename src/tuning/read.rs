//! Tuning as text: the file, and `--set`.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{SECTIONS, Tuning, TuningKey, keys};
use crate::diagnostic::{Problem, RonReader, SourceFile, closest, did_you_mean, too_many_errors};

const FORMAT_VERSION: u32 = 1;

/// One `--set KEY=VALUE`.
#[derive(Clone, Copy, Debug)]
pub struct TuningOverride {
    pub key: &'static TuningKey,
    pub value: f64,
}

impl TuningOverride {
    pub fn apply(self, tuning: &mut Tuning) {
        (self.key.set)(tuning, self.value);
    }

    /// The value, in the fewest digits that mean it.
    pub fn value_text(self) -> String {
        if self.key.is_integer { self.value.to_string() } else { (self.value as f32).to_string() }
    }
}

impl fmt::Display for TuningOverride {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key.path(), self.value_text())
    }
}

impl FromStr for TuningOverride {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (path, value) = text.split_once('=').ok_or("write KEY=VALUE, as in player.jump_height=4")?;
        let (section, name) = path.trim().split_once('.').unwrap_or(("", path.trim()));
        let key = find(section, name)?;
        Ok(Self { key, value: key.parse_value(value)? })
    }
}

fn find(section: &str, name: &str) -> Result<&'static TuningKey, String> {
    let siblings = || keys().filter(|key| key.section == section);
    siblings().find(|key| key.name == name).ok_or_else(|| {
        let path = if section.is_empty() { name.to_owned() } else { format!("{section}.{name}") };
        let paths: Vec<String> = keys().map(TuningKey::path).collect();
        let meant = keys().find(|key| key.name == name).map(TuningKey::path);
        let meant = meant.or_else(|| {
            closest(name, siblings().map(|key| key.name)).map(|name| format!("{section}.{name}"))
        });
        let hint = did_you_mean(meant.as_ref().unwrap_or(&path), paths.iter().map(String::as_str));
        format!("there is no tuning key `{path}`{hint}")
    })
}

/// The defaults with the file's values over them. A value with a problem keeps its default.
pub fn read(source: &SourceFile, problems: &mut Vec<Problem>) -> Tuning {
    let mut tuning = Tuning::default();
    if source.text.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with("//")) {
        return tuning;
    }

    if let Err(problem) = read_sections(RonReader(source), &mut tuning, problems) {
        problems.push(problem);
    }
    tuning
}

/// The error is one that ends the reading.
fn read_sections(ron: RonReader, tuning: &mut Tuning, problems: &mut Vec<Problem>) -> Result<(), Problem> {
    let sections = ron.fields(&ron.0.text)?;
    ron.check_version(&sections, FORMAT_VERSION)?;
    for (section, body) in sections.into_iter().filter(|(name, _)| *name != "version") {
        if too_many_errors(problems) {
            break;
        }
        if !keys().any(|key| key.section == section) {
            let hint = did_you_mean(section, keys().map(|key| key.section));
            problems.push(ron.error(section, format!("there is no tuning section `{section}`{hint}")));
            continue;
        }
        let fields = ron.fields(body).unwrap_or_else(|problem| {
            problems.push(problem);
            Vec::new()
        });
        for (name, written) in fields {
            match find(section, name).map(|key| (key, key.parse_value(written))) {
                _ if too_many_errors(problems) => return Ok(()),
                Ok((key, Ok(value))) => (key.set)(tuning, value),
                Ok((_, Err(cause))) => problems.push(ron.error(written, cause)),
                Err(cause) => problems.push(ron.error(name, cause)),
            }
        }
    }
    Ok(())
}

/// A complete tuning file that holds these values, each under its help, unit and range.
pub fn annotated_text(tuning: &Tuning) -> String {
    let mut text =
        String::from("// Save this file and the running game changes. A key left out keeps its default.\n");
    let _ = writeln!(text, "(\n    version: {FORMAT_VERSION},");
    for (help, keys) in SECTIONS {
        let _ = writeln!(text, "\n{}    {}: (", comment(help.split_whitespace(), 4), keys[0].section);
        for key in *keys {
            let range = format!("[{}, {} to {}]", key.unit, key.min, key.max);
            let value = TuningOverride { key, value: (key.get)(tuning) }.value_text();
            let help = key.help.split_whitespace().chain([range.as_str()]);
            let _ = writeln!(text, "{}        {}: {},", comment(help, 8), key.name, value);
        }
        text.push_str("    ),\n");
    }
    text + ")\n"
}

fn comment<'a>(words: impl Iterator<Item = &'a str>, indent: usize) -> String {
    const WIDTH: usize = 100;
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!("{:indent$}// {word}", "")),
        }
    }
    lines.join("\n") + "\n"
}
