//! The command that opens a run in the workbench.

use std::borrow::Cow;

use super::bot::BotStyle;

/// `flags` give the same game, such as `--dir=mine`.
pub fn replay_command(flags: &[String], room: &str, style: BotStyle, seed: u64, tick: u64) -> String {
    // After a space, a name that starts with a dash would be a flag.
    let room = if room.starts_with('-') {
        vec![format!("--room={room}")]
    } else {
        vec!["--room".into(), room.into()]
    };
    let words = flags.iter().chain(&room).map(|word| shell_escape::escape(Cow::from(word)));
    let game = Vec::from_iter(words).join(" ");
    format!("gloam play {game} --seed {seed} --bot {} --workbench {tick}", style.name())
}
