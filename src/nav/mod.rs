//! The movement graph: bake, repair and search.

mod atlas;
mod bake;
mod closest;
mod course;
mod falls;
mod frontier;
mod gait;
mod graph;
mod haunts;
mod inbound;
mod jumps;
mod link;
mod pilot;
mod place;
mod planner;
mod regions;
mod rejects;
mod rides;
mod search;
mod site;
mod surface;
mod tariff;

pub use atlas::{
    Atlas, Explored, Onward, Passage, Signposts, Stop, explore, find_passages, first_exit, has_way,
};
pub use bake::Repair;
pub use course::{Course, Span};
pub use gait::{Gait, LinkKind, Taste};
pub use graph::{Graph, NodeId};
pub use jumps::{Miss, Obstruction};
pub use link::{Link, SLOWEST_PACE, Way};
pub use pilot::{Helm, Pilot, Status};
pub use place::{Hold, Place};
pub use planner::{Planner, Query};
pub use search::{Search, Ways};
pub use site::{Mover, Site};
pub use tariff::Tariff;
