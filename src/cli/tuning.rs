//! `gloam tuning`.

use super::game::GameArgs;
use super::{CommandResult, print_line};
use crate::tuning::annotated_text;

pub fn run(game: &GameArgs) -> CommandResult {
    Ok(print_line(annotated_text(&game.content()?.tuning).trim_end())?)
}
