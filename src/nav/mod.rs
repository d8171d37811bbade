//! The movement graph: bake, repair and search.

mod atlas;
mod bake;
mod bake_input;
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
mod signposts;
mod site;
mod surface;
mod tariff;

pub use atlas::{
    RoomCell, RoomExit, RoomGraphs, SearchControl, VisitedRoom, find_room_route, first_exit, has_room_route,
    search_rooms,
};
pub use bake::RepairedGraph;
pub use bake_input::BakeInput;
pub use course::{FlowField, TravelTime};
pub use gait::{Gait, LinkKind, RoutePreferences};
pub use graph::{NavGraph, NodeId};
pub use jumps::{MissingLink, MissingLinkCause};
pub use link::{LinkTraversal, NavLink, SLOWEST_PACE};
pub use pilot::{FollowInput, LinkFollower, LinkStatus};
pub use place::{BodySupport, NavPlace};
pub use planner::{RoutePlanner, RouteQuery};
pub use search::{RouteSearch, RouteTree};
pub use signposts::ExitCosts;
pub use site::{NavAgentParams, NavContext};
pub use tariff::LinkCosts;
