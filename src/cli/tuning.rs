//! `gloam tuning`.

use super::game::GameArgs;
use super::{Outcome, show};
use crate::tuning::annotated_text;

pub fn run(game: &GameArgs) -> Outcome {
    Ok(show(annotated_text(&game.content()?.tuning).trim_end())?)
}
