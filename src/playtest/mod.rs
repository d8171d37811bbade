//! Bots that play any room with the player's keys, and what many of their runs add up to.
//!
//! `steering` turns one move into keys, `trial` tries it through the player's step, `moves` and `graph` hold
//! those that work, and `route` chooses among them. A `bot` follows routes to a goal, with a player's errors,
//! and a `run` gives it a room's goals in turn.

mod batch;
mod bot;
mod compare;
mod danger;
mod goal;
mod graph;
mod heat;
mod moves;
mod record;
mod replay;
mod route;
mod run;
mod steering;
mod summary;

mod threats;
mod trial;

pub use batch::{Playtest, PlaytestJob, PlaytestedGame, RunId, RunPlan};
pub use bot::{Bot, BotObserver, BotOutcome, BotStyle};
pub use compare::{Comparison, Verdict};
pub use goal::{BotGoal, GoalArea};
pub use heat::HeatMark;
pub use moves::MoveCache;
pub use record::{HarmSource, PlayerHit, RunRecord};
pub use replay::ReplayFlags;
pub use run::{RunEnd, play_room};
pub use summary::{Figure, Harm, StyleSummary};

pub use trial::WayOut;
