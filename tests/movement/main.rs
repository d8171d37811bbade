//! Physics, the movement graph, locomotion and travel between rooms.

mod brute_force;
mod chasing;
mod clinging;
mod graph;
mod life;
mod locomotion;
mod mechanisms;
mod player;
mod random_rooms;
mod repair;
mod shortcuts;
mod stuck;
#[path = "../support/mod.rs"]
mod support;
mod survey;
mod travel;

use gloam::internals::level::Room;
use gloam::internals::nav::{Gait, NavAgentParams, NavGraph};
use gloam::internals::tuning::Tuning;

fn bake(room: &Room, gait: Gait) -> NavGraph {
    bake_under(room, gait, &Tuning::default())
}

fn bake_under(room: &Room, gait: Gait, tuning: &Tuning) -> NavGraph {
    NavGraph::bake(room, &room.terrain, &NavAgentParams::new(gait, tuning))
}

/// A script for one personality, `walker`.
fn walker(fields: &str, brain: &str) -> String {
    format!("personality(\"walker\", #{{ brain: {brain}, {fields} }});")
}

/// The legend of most rooms here: a walker, and the marker `goal`.
const LEGEND: &str = "'w': Creature(\"walker\"), 'g': Marker(\"goal\")";
const TO_GOAL: &str = "sequence([move_to(\"goal\"), say(\"there\"), idle()])";
