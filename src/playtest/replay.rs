//! The command that opens a run in the workbench.

use std::path::PathBuf;

use super::bot::BotStyle;
use crate::tuning::TuningOverride;

/// What a command needs to be told to load the same game.
#[derive(Clone, Default)]
pub struct ReplayFlags {
    pub dir: Option<PathBuf>,
    pub level: Option<PathBuf>,
    pub sets: Vec<TuningOverride>,
}

impl ReplayFlags {
    pub fn command(&self, room: &str, style: BotStyle, seed: u64, tick: u64) -> String {
        let paths = [("--dir", &self.dir), ("--level", &self.level)].into_iter();
        let mut flags: Vec<_> =
            paths.filter_map(|(flag, path)| Some((flag, path.as_ref()?.display().to_string()))).collect();
        flags.extend(self.sets.iter().map(|set| ("--set", set.to_string())));
        flags.push(("--room", room.to_owned()));
        let mut command = "gloam play".to_owned();
        for (flag, value) in flags {
            // After a space, a value that starts with a dash would be a flag.
            let separator = if value.starts_with('-') { '=' } else { ' ' };
            command += &format!(" {flag}{separator}{}", shell_escape::escape(value.into()));
        }
        format!("{command} --seed {seed} --bot {} --workbench {tick}", style.name())
    }
}
